#pragma once

#include <string_view>

namespace tactus {

/// The wall between simulation and presentation. Whoever calls the app says which side is running, and everything
/// that holds state asks before it is touched. Between callbacks both sides are open.
class Wall {
 public:
  enum class Side { both, simulation, presentation };

  /// Stands on one side until it goes out of scope.
  class Scope {
   public:
    Scope(Wall& wall, Side side, std::string_view callback)
        : wall_(wall), side_(wall.side_), callback_(wall.callback_) {
      wall.side_ = side;
      wall.callback_ = callback;
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() {
      wall_.side_ = side_;
      wall_.callback_ = callback_;
    }

   private:
    Wall& wall_;
    Side side_;
    std::string_view callback_;
  };

  [[nodiscard]] Side side() const { return side_; }

  /// Call first in everything that changes the simulation. `what` is the public function's name.
  void check_simulation_write(std::string_view what) const {
    if (side_ == Side::presentation) refuse_write(what);
  }

  /// Call first in everything that shows presentation to its caller.
  void check_presentation_read(std::string_view what) const {
    if (side_ == Side::simulation) refuse_read(what);
  }

 private:
  [[noreturn]] void refuse_write(std::string_view what) const;
  [[noreturn]] void refuse_read(std::string_view what) const;

  Side side_ = Side::both;
  std::string_view callback_;
};

}  // namespace tactus
