#pragma once

#include "physics/src/solver/layout.h"

namespace tactus::sim {

/// Orders all the constraints of one small island into a narrow band, by reverse Cuthill-McKee.
class BandOrder {
 public:
  struct Entry {
    std::uint32_t place;  ///< Its batch times the width, plus its lane.
    std::uint32_t a, b;   ///< Slots.
    std::uint32_t item;
    bool joint;
  };

  /// Returns false if the band is too wide to be worth factoring.
  bool find(const Layout& layout, const Group& group, std::uint32_t width);
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

 private:
  void search(std::uint32_t start);

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> first_link_, next_link_;  // Each slot's entries: twice the index, plus one for the B end.
  std::vector<std::uint32_t> queue_;
  std::vector<std::uint32_t> ranks_;  // By slot: the place in `queue_`.
};

}  // namespace tactus::sim
