#include "physics/src/solver/layout.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "physics/src/world/joint_geometry.h"

namespace tactus::sim {
namespace {

// Constraints that find all 64 colours taken get this one, and a batch each.
constexpr std::uint32_t overflow_color = 64;
// The most constraints in a region: about what fills a core's second cache.
constexpr std::size_t region_weight = 2500;

}  // namespace

void Coloring::sort(std::uint32_t slots, std::uint32_t regions, std::uint32_t kinds, bool mix_kinds,
                    std::uint32_t width) {
  const std::uint32_t count = count_of(unsorted);
  starts_.clear();
  first_batch_.assign(regions + 2, 0);
  if (count == 0) return starts_.push_back(0);

  taken_.assign(std::size_t{regions > 1 ? 2U : 1U} * slots, 0);
  grow_to(keys_, count);
  std::uint32_t colors = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    const Constraint& each = unsorted[i];
    std::uint64_t* taken = &taken_[each.region == regions ? slots : 0];
    const std::uint64_t used = taken[each.a] | taken[each.b];
    const std::uint64_t lowest_free = ~used & (used + 1);
    taken[each.a] |= lowest_free;
    taken[each.b] |= each.b != 0 ? lowest_free : 0;
    keys_[i] = std::countr_one(used);
    colors = std::max(colors, keys_[i] + 1);
  }

  // A counting sort by region, colour and kind.
  places_.assign(std::size_t{regions + 1} * colors * kinds + 1, 0);
  for (std::uint32_t i = 0; i < count; ++i) {
    // Those that overflow share bodies, so their order must not hang on how the group has numbered its kinds.
    const std::uint32_t kind = keys_[i] == overflow_color ? 0 : unsorted[i].kind;
    keys_[i] = (unsorted[i].region * colors + keys_[i]) * kinds + kind;
    ++places_[keys_[i] + 1];
  }
  std::partial_sum(places_.begin(), places_.end(), places_.begin());
  const std::uint32_t stride = mix_kinds ? kinds : 1;
  for (std::uint32_t region = 0, key = 0; region <= regions; ++region) {
    for (std::uint32_t color = 0; color < colors; ++color) {
      for (const std::uint32_t end = key + kinds; key < end; key += stride) {
        for (std::uint32_t at = places_[key]; at < places_[key + stride]; at += color == overflow_color ? 1 : width) {
          append(starts_, at);
        }
      }
    }
    first_batch_[region + 1] = count_of(starts_);
  }
  append(starts_, count);
  grow_to(sorted_, count);
  for (std::uint32_t i = 0; i < count; ++i) sorted_[places_[keys_[i]]++] = unsorted[i];
}

// Recursive coordinate bisection, at the mean of the axis that the bodies spread along the most.
void Layout::bisect(std::span<Placed> bodies, int levels) {
  if (levels == 0 || bodies.size() < 2) return region_sizes_.push_back(count_of(bodies));
  const Vec3 origin = bodies[0].place;
  Vec3 sum(0), squares(0);
  for (const Placed& body : bodies) {
    sum += body.place - origin;
    squares += (body.place - origin) * (body.place - origin);
  }
  const Vec3 mean = sum / static_cast<float>(bodies.size());
  const Vec3 spread = squares - sum * mean;
  const int wider = spread.y > spread.x ? 1 : 0;
  const int axis = spread.z > spread[wider] ? 2 : wider;
  std::size_t low = 0, high = 0;
  for (const Placed body : bodies)
    (body.place[axis] - origin[axis] < mean[axis] ? bodies[low++] : spare_[high++]) = body;
  std::copy_n(spare_.begin(), high, bodies.subspan(low).begin());
  bisect(bodies.first(low), levels - 1);
  bisect(bodies.subspan(low), levels - 1);
}

void Layout::cut(const World& world, const Group& group) {
  const std::size_t weight = group.contacts.size() + group.joints.size();
  const int levels = weight < large_group ? 0 : std::max(1, static_cast<int>(std::bit_width(weight / region_weight)));
  grow_to(placed_, group.bodies.size());
  if (levels > 0) grow_to(spare_, group.bodies.size());
  for (std::size_t i = 0; i < group.bodies.size(); ++i) {
    placed_[i] = {world.bodies[group.bodies[i]].motion.center, group.bodies[i]};
  }
  region_sizes_.clear();
  bisect(std::span(placed_).first(group.bodies.size()), std::min(levels, 10));
}

void Layout::assign_slots(World& world, const Group& group, std::uint32_t width) {
  // First each body's slot is its region, so that the anchors which each region needs can be counted.
  next_slots_ = region_sizes_;
  const auto for_each_body = [&](const auto& visit) {
    const Placed* next = placed_.data();
    for (std::uint32_t region = 0; region < region_sizes_.size(); ++region) {
      for (std::uint32_t i = 0; i < region_sizes_[region]; ++i) visit(next++->body, region);
    }
  };
  for_each_body([&](std::uint32_t body, std::uint32_t region) { world.slots[body] = region; });
  for (const ContactRef& contact : group.contacts) {
    if (contact.moving_b) ++next_slots_[world.slots[contact.a]];
  }
  for (const std::uint32_t joint : group.joints) {
    const JointEnds& ends = world.joint_ends[joint];
    if (!ends.dynamic_a || !ends.dynamic_b) ++next_slots_[world.slots[ends.dynamic_a ? ends.a : ends.b]];
  }

  region_slots_.clear();
  std::uint32_t end = width;
  for (std::uint32_t& next : next_slots_) {
    const std::uint32_t first = end;
    end += (next / width + 1) * width;
    region_slots_.push_back({next = first, end});
  }
  members_.assign(end, nobody);
  grow_to(slot_regions_, end);
  for_each_body([&](std::uint32_t body, std::uint32_t region) {
    const std::uint32_t slot = world.slots[body] = next_slots_[region]++;
    members_[slot] = body;
    slot_regions_[slot] = static_cast<std::uint16_t>(region);
  });
}

std::uint32_t Layout::anchor_slot(std::uint32_t beside, std::uint32_t body) {
  const std::uint32_t slot = next_slots_[slot_regions_[beside]]++;
  members_[slot] = body;
  slot_regions_[slot] = slot_regions_[beside];
  return slot;
}

std::uint16_t Layout::region_of(std::uint32_t a, std::uint32_t b) const {
  return b == 0 || slot_regions_[a] == slot_regions_[b] ? slot_regions_[a] : static_cast<std::uint16_t>(seam());
}

void Layout::arrange(World& world, const Group& group, std::uint32_t width) {
  cut(world, group);
  assign_slots(world, group, width);

  make_room(contacts_.unsorted, group.contacts.size());
  contacts_.unsorted.resize(group.contacts.size());
  for (std::uint32_t i = 0; i < group.contacts.size(); ++i) {
    const ContactRef& contact = group.contacts[i];
    const std::uint32_t a = world.slots[contact.a];
    const std::uint32_t b =
        contact.dynamic_b ? world.slots[contact.b] : (contact.moving_b ? anchor_slot(a, contact.b) : 0);
    contacts_.unsorted[i] = {i, a, b, region_of(a, b), static_cast<std::uint16_t>((b == 0 ? 8 : 4) - contact.points)};
  }
  contacts_.sort(count_of(members_), regions(), 8, true, width);

  forms_.clear();
  joints_.unsorted.clear();
  for (const std::uint32_t joint : group.joints) {
    const JointEnds& ends = world.joint_ends[joint];
    const std::uint32_t a = ends.dynamic_a ? world.slots[ends.a] : anchor_slot(world.slots[ends.b], ends.a);
    const std::uint32_t b = ends.dynamic_b ? world.slots[ends.b] : anchor_slot(a, ends.b);
    const JointForm& form = world.joints[joint].form;
    const auto kind = static_cast<std::uint16_t>(std::find(forms_.begin(), forms_.end(), form) - forms_.begin());
    if (kind == forms_.size()) forms_.push_back(form);
    append(joints_.unsorted, {joint, a, b, region_of(a, b), kind});
  }
  joints_.sort(count_of(members_), regions(), count_of(forms_), false, width);
}

}  // namespace tactus::sim
