#pragma once

#include <tactus/scene/visuals.h>

#include <memory>
#include <vector>

#include "core/internal/id_pool.h"
#include "scene/internal/presentation.h"

namespace tactus {

class DrawnPoses;
class NamedFields;
class SceneGraph;

/// Lasting decor that `setup` added, as steps have left it.
struct Fixture {
  Transform transform{};
  Vec4 tint{1};
  bool visible = true;
  bool removed = false;
  bool staged = false;  // A step has changed it.

  /// Reading throws unless it is valid.
  void state(NamedFields& fields);
};

/// The presentation-only nodes.
class DecorSet {
 public:
  /// A fixture that a step removes is only withdrawn: it keeps its id, for when the run goes back.
  enum class Removal { for_good, by_step };

  DecorId add(const DecorDef& def);
  void remove(DecorId decor, Removal removal);
  void clear(Removal removal);
  [[nodiscard]] bool contains(DecorId decor) const { return ids_.contains(decor) && !items_[decor.index].withdrawn; }
  /// Throws, in the name of the public function `what`, unless it exists.
  [[nodiscard]] DecorDef& at(DecorId decor, std::string_view what);
  /// Lets host time pass, and removes what has outlived its lifetime.
  void age(Duration time);

  /// Of all that lasts now.
  void make_fixtures();
  /// For noting a step's change. Null unless it is a fixture that is there.
  [[nodiscard]] Fixture* stage(DecorId decor);
  [[nodiscard]] std::shared_ptr<const std::vector<Fixture>> fixtures() const { return fixtures_; }
  /// Takes what differs from the present ones, so what only frames have changed stays.
  void restore(const std::shared_ptr<const std::vector<Fixture>>& fixtures);

  struct Placed {
    const DecorDef* def = nullptr;
    Mat4 world{1};
  };
  /// All that is drawn, valid until the next change.
  [[nodiscard]] const std::vector<Placed>& place(const SceneGraph& graph, DrawnPoses& drawn);
  /// Translucent meshes that are drawn with the decor, and that the app cannot reach.
  void set_ghost(std::span<const GhostPiece> pieces);

 private:
  struct Decor {
    DecorDef def;
    std::optional<Mat4> world;
    std::uint32_t children = 0;
    std::optional<std::uint32_t> fixture;
    bool withdrawn = false;
  };

  void take_away(DecorId decor, Removal removal);
  void release(DecorId decor);
  void sweep();

  IdPool<DecorId> ids_;
  std::vector<Decor> items_;
  std::vector<DecorId> order_;  // Oldest first, so parents come before their children. May hold stale ids.
  std::vector<Placed> placed_;
  std::vector<std::pair<DecorDef, Mat4>> ghost_;
  std::vector<DecorId> fixture_ids_;
  std::shared_ptr<const std::vector<Fixture>> fixtures_ = std::make_shared<std::vector<Fixture>>();
};

}  // namespace tactus
