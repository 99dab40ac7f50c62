#include "physics/src/solver/band_order.h"

#include <algorithm>
#include <tuple>

namespace tactus::sim {

void BandOrder::search(std::uint32_t start) {
  ranks_.assign(first_link_.size(), none);
  ranks_[0] = ranks_[start] = 0;
  queue_.assign(1, start);
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    for (std::uint32_t link = first_link_[queue_[next]]; link != none; link = next_link_[link]) {
      const std::uint32_t other = link % 2 == 0 ? entries_[link / 2].b : entries_[link / 2].a;
      if (ranks_[other] != none) continue;
      ranks_[other] = count_of(queue_);
      queue_.push_back(other);
    }
  }
}

bool BandOrder::find(const Layout& layout, const Group& group, std::uint32_t width) {
  constexpr std::uint64_t widest_mean = 16;  // Contacts and joints.
  entries_.clear();
  for (const Coloring* coloring : {&layout.joints(), &layout.contacts()}) {
    for (std::uint32_t batch = 0; batch < coloring->batch_count(); ++batch) {
      std::uint32_t place = batch * width;
      for (const Coloring::Constraint& each : coloring->batch(batch)) {
        entries_.push_back({place++, each.a, each.b, each.item, coloring == &layout.joints()});
      }
    }
  }
  first_link_.assign(layout.members().size(), none);
  next_link_.resize(2 * entries_.size());
  for (std::uint32_t link = 0; link < next_link_.size(); ++link) {
    next_link_[link] = std::exchange(first_link_[link % 2 == 0 ? entries_[link / 2].a : entries_[link / 2].b], link);
  }
  search(layout.slots_of(0).first);
  search(queue_.back());
  const auto key = [&](const Entry& entry) {
    const std::uint32_t a = ranks_[entry.a], b = entry.b != 0 ? ranks_[entry.b] : a;
    return std::tuple(std::min(a, b), a + b, entry.joint, entry.item);
  };
  std::sort(entries_.begin(), entries_.end(), [&](const Entry& p, const Entry& q) { return key(p) > key(q); });

  // Contacts that are still open will mostly stay out of the system.
  std::uint64_t work = 0;
  std::uint32_t count = 0;
  first_link_.assign(first_link_.size(), none);
  for (const Entry& entry : entries_) {
    if (!entry.joint && !group.contacts[entry.item].near) continue;
    std::uint64_t band = 0;
    for (const std::uint32_t slot : {entry.a, entry.b}) {
      if (slot != 0)
        band = std::max<std::uint64_t>(band, count - (first_link_[slot] = std::min(first_link_[slot], count)));
    }
    work += band * band;
    ++count;
  }
  return work <= count * widest_mean * widest_mean;
}

}  // namespace tactus::sim
