#include "scene/src/visual/gatherer.h"

#include "scene/src/api/scene_data.h"
#include "scene/src/visual/drawn_quartet.h"

namespace tactus {
namespace {

constexpr std::uint32_t frames_to_settle = 30;

Pose pose_of(const Mat4& world) {
  // A light shines along its -Z whatever its scale does to the other axes.
  const Vec3 back(world[2]);
  return {Vec3(world[3]), glm::dot(back, back) > 1e-20f ? looking_along(-back) : Quat(1, 0, 0, 0)};
}

}  // namespace

const DrawList& Gatherer::gather(SceneData& data, PixelSize size) {
  VisualWorld& visual = data.visual_world;
  data.drawn.set_blend(data.drawn.blend());
  // The culler needs bounds before there are any: the last frame's will do, with whatever is new.
  Bounds expected = list_.bounds;
  list_.clear();
  data.graph.drain_changes([&](Slot slot) {
    drop(slot);
    take(data, slot);
    if (entries_[slot].home != Home::none) expected.include(data.graph.mesh_bounds(slot));
  });
  settle(data);

  list_.view = visual.camera.view(data);
  list_.environment = visual.environment;
  list_.focus_distance = visual.camera.focus_distance();
  list_.bounds = expected;
  const PlacedDecor decor = visual.decor.place(data.graph, data.drawn);
  gather_lights(data, decor);
  const Culler culler(list_, size);

  still_.gather(culler, batches_);
  list_.bounds = still_.bounds();
  list_.bounds.include(gather_restless(data, culler));
  list_.bounds.include(gather_bent(data, culler));
  list_.bounds.include(gather_decor(decor, culler));
  data.ropes.gather(data, list_);
  gather_highlights(data);
  gather_lines(data);
  return list_;
}

inline Gatherer::Located Gatherer::locate(SceneData& data, const Restless& node) {
  const SceneGraph::Motion& motion = data.graph.motion(node.slot);
  Located at;
  if (motion.in_world) {
    at.world = to_affine(data.drawn.blended(motion));
    at.moving = data.graph.blends(motion);
  } else {
    const DrawnPoses::World world = data.drawn.world(node.slot);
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
  const Entry entry = entries_[slot];
  switch (entry.home) {
    case Home::restless: return restless_[entry.place].batch;
    case Home::bent: return bent_[entry.place].batch;
    case Home::still: return still_.items()[entry.place].batch & ~1U;
    case Home::none: break;
  }
  return no_batch;
}

void Gatherer::drop(Slot slot) {
  if (slot >= entries_.size()) entries_.resize(slot + std::size_t{1});
  const Entry entry = entries_[slot];
  if (entry.home == Home::none) return;
  // Released after the changes are all in, so that a node that keeps its looks keeps its batch's memory.
  released_.push_back(batch_of(slot));
  if (entry.home == Home::still) {
    still_.remove(entry.place);
  } else {
    std::vector<Restless>& home = home_list(entry.home);
    entries_[home.back().slot].place = entry.place;
    home[entry.place] = home.back();
    home.pop_back();
  }
  entries_[slot] = {};
}

void Gatherer::take(SceneData& data, Slot slot) {
  SceneGraph& graph = data.graph;
  graph.follow(slot, true);
  const bool shown = graph.live(slot) && graph.node(slot).shown;
  if (shown && graph.extras(slot).light) {
    lights_.insert(slot);
  } else {
    lights_.erase(slot);
  }
  if (!shown || !graph.node(slot).mesh) return;
  const NodeData& node = graph.node(slot);
  const bool bent = graph.extras(slot).skin || !graph.extras(slot).weights.empty();
  const Home home = bent ? Home::bent : Home::restless;
  const Bounds bounds = node.mesh.bounds();
  entries_[slot] = {static_cast<std::uint32_t>(home_list(home).size()), home};
  home_list(home).push_back(
      {slot, bent ? batches_.reserve(node.mesh, node.material) : batches_.share(node.mesh, node.material),
       pack_tint(node.tint), bounds.center(), bounds.size() * 0.5f});
}

void Gatherer::settle(SceneData& data) {
  for (const BatchIndex batch : released_) batches_.release(batch);
  released_.clear();
  // A rebuild costs as much as the whole index, so it waits until it has that much to gain.
  if (quiet_nodes_ < 64 + still_.size() / 16 && !still_.mostly_gaps()) return;
  still_.reserve(quiet_nodes_);
  std::erase_if(restless_, [&](const Restless& node) {
    if (node.quiet_frames < frames_to_settle) return false;
    const Located at = locate(data, node);
    if (at.moving) return false;
    still_.add({{at.world, node.tint}, at.center, glm::length(at.reach), sided(node.batch, at.world), node.slot});
    data.graph.follow(node.slot, false);
    return true;
  });
  restless_.shrink_to_fit();
  still_.rebuild(list_.batches);
  for (std::uint32_t place = 0; place < restless_.size(); ++place) entries_[restless_[place].slot].place = place;
  for (std::uint32_t place = 0; place < still_.size(); ++place)
    entries_[still_.items()[place].slot] = {place, Home::still};
}

void Gatherer::gather_lights(SceneData& data, PlacedDecor placed) {
  for (const Slot slot : lights_) {
    list_.lights.push_back({*data.graph.extras(slot).light, pose_of(data.drawn.world(slot).matrix)});
  }
  for (const DecorSet::Placed& decor : placed) {
    if (decor.def->light) list_.lights.push_back({*decor.def->light, pose_of(decor.world)});
  }
}

// The one loop that runs for every moving node in every frame. Flattened, because a call here costs as much as a node.
[[gnu::flatten]] Bounds Gatherer::gather_restless(SceneData& data, const Culler& culler) {
  using Four = DrawnQuartet::Four;
  static_assert(offsetof(Restless, half_size) == offsetof(Restless, center) + sizeof(Vec3));
  const SceneGraph& graph = data.graph;
  const float blend = std::min(data.drawn.blend(), 1.0f);
  Bounds all;
  Four low = Four{} + all.min.x;
  Four high = Four{} + all.max.x;
  std::size_t quiet_nodes = 0;
  const std::span<Restless> nodes = restless_;
  for (std::size_t first = 0; first < nodes.size(); first += 4) {
    const std::size_t count = std::min<std::size_t>(4, nodes.size() - first);
    const auto input = [&](std::size_t i) {
      const Restless& node = nodes[first + std::min(i, count - 1)];
      const SceneGraph::Motion& motion = graph.motion(node.slot);
      return DrawnQuartet::Input{&motion, &node.center, graph.blends(motion) ? blend : 1};
    };
    const DrawnQuartet quartet({input(0), input(1), input(2), input(3)});

    for (std::size_t i = 0; i < count; ++i) {
      Restless& node = nodes[first + i];
      const SceneGraph::Motion& motion = graph.motion(node.slot);
      bool moving = graph.blends(motion);
      if (motion.in_world) {
        const Four center = quartet.center(i);
        const Four reach = quartet.reach(i);
        low = center - reach < low ? center - reach : low;
        high = center + reach > high ? center + reach : high;
        Instance instance{{}, node.tint};
        quartet.copy_world(i, instance.world);
        batches_.add(node.batch + (quartet.mirrored(i) ? 1 : 0), instance,
                     culler.sphere({center[0], center[1], center[2]}, quartet.radius(i)));
      } else {
        const Located at = locate(data, node);
        moving = at.moving;
        all.include(Bounds{at.center - at.reach, at.center + at.reach});
        batches_.add(sided(node.batch, at.world), {at.world, node.tint},
                     culler.sphere(at.center, glm::length(at.reach)));
      }
      node.quiet_frames = moving ? 0 : std::min(node.quiet_frames + 1, frames_to_settle);
      quiet_nodes += node.quiet_frames == frames_to_settle ? 1 : 0;
    }
  }
  quiet_nodes_ = quiet_nodes;
  all.include(Bounds{{low[0], low[1], low[2]}, {high[0], high[1], high[2]}});
  return all;
}

Bounds Gatherer::gather_bent(SceneData& data, const Culler& culler) {
  Bounds all;
  for (const Restless& node : bent_) {
    const NodeExtras& extras = data.graph.extras(node.slot);
    const Mat4 own = data.drawn.world(node.slot).matrix;
    // Joints give world positions, so a skinned mesh's own transform only says whether it is mirrored.
    const BatchIndex side = sided(node.batch, to_affine(own));
    Batch& batch = list_.batches[side];
    batch.joints.clear();
    Bounds bounds;
    if (extras.skin) {
      for (std::size_t i = 0; i < extras.skin->joints.size(); ++i) {
        const Mat4 bend = data.drawn.bend(node.slot, i);
        batch.joints.push_back(to_affine(bend));
        bounds.include(batch.mesh.bounds().transformed(bend));
      }
    } else {
      bounds.include(batch.mesh.bounds().transformed(own));
    }
    batch.morph_weights = extras.weights;
    for (std::size_t i = 0; data.graph.blends(extras) && i < extras.weights.size(); ++i) {
      batch.morph_weights[i] = glm::mix(extras.previous_weights[i], extras.weights[i], data.drawn.blend());
    }
    all.include(bounds);
    // Morphs can reach beyond a mesh's bounds.
    batches_.add(side, {extras.skin ? Affine{} : to_affine(own), node.tint},
                 extras.weights.empty() ? culler.box(bounds) : Visibility::in_view);
  }
  return all;
}

Bounds Gatherer::gather_decor(PlacedDecor placed, const Culler& culler) {
  Bounds all;
  // Decor holds its batches for one frame, and gives them up only when the next has taken its own.
  const auto held = static_cast<std::ptrdiff_t>(decor_batches_.size());
  for (const DecorSet::Placed& decor : placed) {
    if (!decor.def->mesh) continue;
    const Bounds bounds = decor.def->mesh.bounds().transformed(decor.world);
    const Affine world = to_affine(decor.world);
    decor_batches_.push_back(batches_.share(decor.def->mesh, decor.def->material));
    batches_.add(sided(decor_batches_.back(), world), {world, pack_tint(decor.def->tint)}, culler.box(bounds));
    all.include(bounds);
  }
  for (std::ptrdiff_t i = 0; i < held; ++i) batches_.release(decor_batches_[i]);
  decor_batches_.erase(decor_batches_.begin(), decor_batches_.begin() + held);
  return all;
}

void Gatherer::gather_highlights(SceneData& data) {
  const NodeId root = data.visual_world.highlighted;
  if (!data.graph.contains(root)) return;
  data.graph.walk(root.index, [&](Slot slot) {
    if (const BatchIndex batch = batch_of(slot); batch != no_batch) {
      const Affine own = to_affine(data.drawn.world(slot).matrix);
      list_.highlights.push_back({.batch = sided(batch, own), .world = data.graph.extras(slot).skin ? Affine{} : own});
    }
    return true;
  });
}

void Gatherer::gather_lines(SceneData& data) {
  const VisualWorld& visual = data.visual_world;
  if (visual.debug_drawing) {
    segments_.clear();
    append_debug_lines(data.physics, list_.view.pose.position, segments_);
    for (const DebugSegment& line : segments_) list_.top_lines.push_back({line.from, line.to, Vec4(line.color, 1)});
  }
  for (const auto* lines : {&visual.step_lines, &visual.frame_lines}) {
    for (const auto& [line, depth] : *lines)
      (depth == LineDepth::on_top ? list_.top_lines : list_.lines).push_back(line);
  }
}

}  // namespace tactus
