#include "scene/src/drawn/gatherer.h"

#include "core/internal/compiler/hints.h"
#include "scene/src/drawn/drawn_quartet.h"

namespace tactus {
namespace {

constexpr std::uint32_t frames_to_settle = 30;

Pose pose_of(const Mat4& world) {
  // A light shines along its -Z whatever its scale does to the other axes.
  const Vec3 back(world[2]);
  return {Vec3(world[3]), glm::dot(back, back) > 1e-20f ? looking_along(-back) : Quat(1, 0, 0, 0)};
}

}  // namespace

void Gatherer::update(PlacedDecor decor, NodeId highlighted) {
  changes_.drain([&](Slot slot, NodeChange change) {
    if (slot >= filings_.size()) filings_.resize(slot + std::size_t{1});
    if (change == NodeChange::moved && filings_[slot].tier != Tier::still) return;
    drop(slot);
    take(slot);
    if (filings_[slot].tier != Tier::none) list_.bounds.include(graph_.mesh_bounds(slot));
  });
  expected_bounds_ = list_.bounds;
  settle();
  ++frame_;

  ready_.clear();
  ready_bounds_ = {};
  prepare_deformed();
  prepare_decor(decor);
  add_lights(decor);
  add_highlights(highlighted);
}

void Gatherer::collect(const View& view, PixelSize size, float focus_distance) {
  list_.view = view;
  list_.focus_distance = focus_distance;
  list_.bounds = expected_bounds_;
  list_.clear_instances();
  const Culler culler(list_, size);

  still_.collect(culler, batches_);
  list_.bounds = collect_active(culler);
  for (const ReadyInstance& ready : ready_) {
    const Visibility visibility = culler.box(ready.bounds);
    ready.pose ? batches_.add(ready.batch, ready.instance, *ready.pose, visibility)
               : batches_.add(ready.batch, ready.instance, visibility);
  }
  list_.bounds.include(still_.bounds());
  list_.bounds.include(ready_bounds_);
}

inline bool Gatherer::ActiveNode::quiet(std::uint32_t frame) const { return frame - moved_in >= frames_to_settle; }

inline Gatherer::Located Gatherer::locate(const ActiveNode& node) {
  const NodeTransform& stored = graph_.transform(node.slot);
  Located at;
  if (stored.in_world) {
    at.world = to_affine(drawn_.blended(node.slot));
    at.moving = drawn_.moving(node.slot);
  } else {
    const DrawnPoses::Matrix world = drawn_.world(node.slot);
    at.world = to_affine(world.matrix);
    at.moving = world.moving;
  }
  for (int axis = 0; axis < 3; ++axis) {
    const Vec4& row = at.world.rows[axis];
    at.center[axis] = glm::dot(Vec3(row), node.center) + row.w;
    at.reach[axis] = glm::dot(glm::abs(Vec3(row)), node.half_size);
  }
  return at;
}

BatchIndex Gatherer::batch_of(Slot slot) const {
  const Filing filing = filings_[slot];
  switch (filing.tier) {
    case Tier::active: return active_[filing.place].batch;
    case Tier::deformed: return deformed_[filing.place].batch;
    case Tier::still: return still_.items()[filing.place].batch & ~1U;
    case Tier::none: break;
  }
  return no_batch;
}

void Gatherer::drop(Slot slot) {
  const Filing filing = filings_[slot];
  if (filing.tier == Tier::none) return;
  // Released after the changes are all in, so that a node that keeps its looks keeps its batch's memory.
  released_.push_back(batch_of(slot));
  if (filing.tier == Tier::still) {
    still_.remove(filing.place);
  } else {
    std::vector<ActiveNode>& nodes = nodes_in(filing.tier);
    filings_[nodes.back().slot].place = filing.place;
    nodes[filing.place] = nodes.back();
    nodes.pop_back();
  }
  filings_[slot] = {};
}

void Gatherer::take(Slot slot) {
  const bool shown = graph_.live(slot) && graph_.node(slot).shown;
  if (shown && graph_.extras(slot).light) {
    lights_.insert(slot);
  } else {
    lights_.erase(slot);
  }
  if (!shown || !graph_.node(slot).mesh) return;
  const NodeData& node = graph_.node(slot);
  const NodeExtras& extras = graph_.extras(slot);
  const Tier tier = extras.skin || !extras.weights.empty() ? Tier::deformed : Tier::active;
  const Bounds bounds = node.mesh.bounds();
  filings_[slot] = {static_cast<std::uint32_t>(nodes_in(tier).size()), tier};
  nodes_in(tier).push_back(
      {slot,
       batches_.share(node.mesh, node.material, {extras.skin ? extras.skin->joints.size() : 0, extras.weights.size()}),
       pack_tint(node.tint), bounds.center(), bounds.size() * 0.5f, frame_});
}

void Gatherer::settle() {
  for (const BatchIndex batch : released_) batches_.release(batch);
  released_.clear();
  // A rebuild costs as much as the whole index, so it waits until it has that much to gain, or has lost it by waiting.
  wasted_reads_ = quiet_nodes_ < 64 ? 0 : wasted_reads_ + quiet_nodes_;
  const bool repays = quiet_nodes_ >= 64 + still_.size() / 16 || wasted_reads_ > 16 * still_.size();
  if (!repays && !still_.mostly_gaps()) return;
  wasted_reads_ = 0;
  still_.reserve(quiet_nodes_);
  std::erase_if(active_, [&](const ActiveNode& node) {
    if (!node.quiet(frame_)) return false;
    const Located at = locate(node);
    if (at.moving) return false;
    still_.add({at.center, glm::length(at.reach), sided(node.batch, at.world), node.slot}, {at.world, node.tint});
    static_cast<void>(graph_.world_matrix(node.slot));  // Its next move is reported once this has been asked for.
    return true;
  });
  active_.shrink_to_fit();
  still_.rebuild(list_.batches);
  list_.resting = still_.resting();
  for (std::uint32_t place = 0; place < active_.size(); ++place) filings_[active_[place].slot].place = place;
  for (std::uint32_t place = 0; place < still_.size(); ++place)
    filings_[still_.items()[place].slot] = {place, Tier::still};
}

void Gatherer::add_lights(PlacedDecor placed) {
  for (const Slot slot : lights_) {
    list_.lights.push_back({*graph_.extras(slot).light, pose_of(drawn_.world(slot).matrix)});
  }
  for (const DecorSet::Placed& decor : placed) {
    if (decor.def->light) list_.lights.push_back({*decor.def->light, pose_of(decor.world)});
  }
}

// The one loop that runs for every moving node in every view. Flattened, because a call here costs as much as a node.
TACTUS_FLATTEN Bounds Gatherer::collect_active(const Culler& culler) {
  using Four = DrawnQuartet::Four;
  static_assert(offsetof(ActiveNode, half_size) == offsetof(ActiveNode, center) + sizeof(Vec3));
  // Copies, which the stores below cannot alias.
  const SceneGraph& graph = graph_;
  const std::uint32_t frame = frame_;
  const float blend = std::min(drawn_.blend(), 1.0f);
  const bool corrects = drawn_.corrections().any();
  Bounds all;
  Four low = Four{} + all.min.x;
  Four high = Four{} + all.max.x;
  std::size_t quiet_nodes = 0;
  const std::span<ActiveNode> nodes = active_;
  for (std::size_t first = 0; first < nodes.size(); first += 4) {
    const std::size_t count = std::min<std::size_t>(4, nodes.size() - first);
    const auto lane = [&](std::size_t i) {
      const ActiveNode& node = nodes[first + std::min(i, count - 1)];
      const NodeTransform& stored = graph.transform(node.slot);
      return DrawnQuartet::Lane{&stored, &node.center, graph.blends(stored) ? blend : 1};
    };
    const DrawnQuartet quartet({lane(0), lane(1), lane(2), lane(3)});

    for (std::size_t i = 0; i < count; ++i) {
      ActiveNode& node = nodes[first + i];
      const NodeTransform& stored = graph.transform(node.slot);
      bool moving = graph.blends(stored);
      if (stored.in_world && !(corrects && drawn_.corrections().has(node.slot))) {
        const Four center = quartet.center(i);
        const Four reach = quartet.reach(i);
        low = center - reach < low ? center - reach : low;
        high = center + reach > high ? center + reach : high;
        Instance instance{{}, node.tint};
        quartet.copy_world(i, instance.world);
        batches_.add(node.batch + (quartet.mirrored(i) ? 1 : 0), instance,
                     culler.sphere({center[0], center[1], center[2]}, quartet.radius(i)));
      } else {
        const Located at = locate(node);
        moving = at.moving;
        all.include(Bounds{at.center - at.reach, at.center + at.reach});
        batches_.add(sided(node.batch, at.world), {at.world, node.tint},
                     culler.sphere(at.center, glm::length(at.reach)));
      }
      if (moving) node.moved_in = frame;
      quiet_nodes += node.quiet(frame) ? 1 : 0;
    }
  }
  quiet_nodes_ = quiet_nodes;
  all.include(Bounds{{low[0], low[1], low[2]}, {high[0], high[1], high[2]}});
  return all;
}

void Gatherer::prepare_deformed() {
  for (const ActiveNode& node : deformed_) {
    for (Batch& batch : std::span(list_.batches).subspan(node.batch, 2)) {
      batch.joints.clear();
      batch.morph_weights.clear();
      batch.poses = 1;
    }
  }
  for (const ActiveNode& node : deformed_) {
    const NodeExtras& extras = graph_.extras(node.slot);
    const Mat4 own = drawn_.world(node.slot).matrix;
    // Joints give world positions, so a skinned mesh's own transform only says whether it is mirrored.
    const BatchIndex side = sided(node.batch, to_affine(own));
    Batch& batch = list_.batches[side];
    if (!batch.joints.empty() || !batch.morph_weights.empty()) ++batch.poses;
    for (std::size_t i = 0; i < extras.weights.size(); ++i) {
      const float weight = extras.weights[i];
      batch.morph_weights.push_back(graph_.blends(extras) ? glm::mix(extras.previous_weights[i], weight, drawn_.blend())
                                                          : weight);
    }
    const Bounds morphed = batches_.morphed_bounds(side, std::span(batch.morph_weights).last(extras.weights.size()));
    Bounds bounds = extras.skin ? Bounds{} : morphed.transformed(own);
    for (std::size_t i = 0; extras.skin && i < extras.skin->joints.size(); ++i) {
      const Mat4 joint = drawn_.joint_matrix(node.slot, i);
      batch.joints.push_back(to_affine(joint));
      bounds.include(morphed.transformed(joint));
    }
    ready_bounds_.include(bounds);
    ready_.push_back({side, {extras.skin ? Affine{} : to_affine(own), node.tint}, bounds, batch.poses - 1});
  }
}

void Gatherer::prepare_decor(PlacedDecor placed) {
  // Decor holds its batches for one frame, and gives them up only when the next has taken its own.
  const auto held = static_cast<std::ptrdiff_t>(decor_batches_.size());
  for (const DecorSet::Placed& decor : placed) {
    if (!decor.def->mesh) continue;
    const Bounds bounds = decor.def->mesh.bounds().transformed(decor.world);
    const Affine world = to_affine(decor.world);
    decor_batches_.push_back(batches_.share(decor.def->mesh, decor.def->material));
    ready_.push_back({sided(decor_batches_.back(), world), {world, pack_tint(decor.def->tint)}, bounds});
    ready_bounds_.include(bounds);
  }
  for (std::ptrdiff_t i = 0; i < held; ++i) batches_.release(decor_batches_[i]);
  decor_batches_.erase(decor_batches_.begin(), decor_batches_.begin() + held);
}

void Gatherer::add_highlights(NodeId root) {
  if (!graph_.contains(root)) return;
  graph_.walk(root.index, [&](Slot slot) {
    if (const BatchIndex batch = batch_of(slot); batch != no_batch) {
      const Affine own = to_affine(drawn_.world(slot).matrix);
      const Filing filing = filings_[slot];
      list_.highlights.push_back({.batch = sided(batch, own),
                                  .world = graph_.extras(slot).skin ? Affine{} : own,
                                  .pose = filing.tier == Tier::deformed ? ready_[filing.place].pose.value_or(0) : 0});
    }
    return true;
  });
}

}  // namespace tactus
