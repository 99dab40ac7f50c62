#include "scene/src/sim/body_sync.h"

#include "core/internal/checks.h"
#include "physics/internal/characters.h"

namespace tactus {
namespace {

bool nearly(Vec3 a, Vec3 b, float tolerance) {
  const Vec3 gap = glm::abs(a - b);
  const Vec3 allowed = glm::abs(b) * tolerance;
  return gap.x <= allowed.x && gap.y <= allowed.y && gap.z <= allowed.z;
}

bool same_place(const Pose& a, const Transform& b) {
  return glm::distance(a.position, b.position) <= 1e-6f * (1 + glm::length(b.position)) &&
         std::min(glm::length(a.rotation - b.rotation), glm::length(a.rotation + b.rotation)) <= 1e-6f;
}

void require_solid(Vec3 scale) {
  if (scale.x == 0 || scale.y == 0 || scale.z == 0 || !is_finite(scale)) {
    fail("the scale of a node with a body, and of its parents, must be finite and not zero, not ", scale);
  }
}

void scale_center_of_mass(Body body, Vec3 factor) {
  if (const std::optional<Vec3> center = body.def().center_of_mass) {
    body.set_center_of_mass(glm::clamp(*center * factor, -farthest_center_of_mass, farthest_center_of_mass));
  }
}

}  // namespace

BodySync::Prepared BodySync::prepare(BodyDef def, const Mesh& mesh, Slot parent, const Transform& local) {
  const Transform world = body_world(parent, local, Vec3(1));
  const Shape unscaled = def.shape || !mesh ? def.shape : shapes_.of(mesh, def.kind);
  def.shape = shapes_.scaled(unscaled, world.scale);
  if (def.center_of_mass) *def.center_of_mass *= world.scale;
  validate(def);
  return {std::move(def), std::nullopt, unscaled, world};
}

BodySync::Prepared BodySync::prepare(const CharacterDef& def, Slot parent, const Transform& local) const {
  validate(def);
  return {{}, def, {}, body_world(parent, local, Vec3(1))};
}

void BodySync::attach(Slot slot, const Prepared& body) {
  const Transform offset = graph_.transform(slot).current;
  const NodeId id = graph_.id(slot);
  const Tag tag = graph_.node(slot).tag;
  graph_.set_body(slot, body.character ? Characters::add(physics_, *body.character, body.world.pose(), id, tag)
                                       : physics_.add(body.def, body.world.pose(), id, tag));
  if (graph_.node(slot).parent != no_slot) {
    graph_.edit_extras(slot).offset = offset;
    graph_.move(slot, body.world, Move::jump);
  }
  keep_unscaled_shape(slot, body.world.scale == Vec3(1) ? Shape() : body.unscaled_shape);
}

void BodySync::detach(Slot slot) {
  if (!graph_.node(slot).body) return;
  const Transform in_parent = local(slot);
  physics_.remove(graph_.node(slot).body);
  graph_.set_body(slot, {});
  if (graph_.node(slot).parent != no_slot) graph_.move(slot, in_parent, Move::jump);
  keep_unscaled_shape(slot, {});
  forget_offset(slot);
}

void BodySync::set_shape(Slot slot, const Shape& shape) {
  const Vec3 scale = graph_.transform(slot).current.scale;
  physics_.set_shape(graph_.node(slot).body, shapes_.scaled(shape, scale));
  keep_unscaled_shape(slot, scale == Vec3(1) ? Shape() : shape);
}

Shape BodySync::subtree_shape(Slot root, BodyKind kind) {
  std::vector<ShapePart> parts;
  const Mat4 root_world = graph_.world_matrix(root);
  graph_.walk(root, [&](Slot slot) {
    const NodeData& node = graph_.node(slot);
    if (slot != root && node.body) return false;
    if (!node.mesh) return true;
    const Transform place = slot == root ? Transform{} : relative_to(root_world, graph_.world_matrix(slot));
    require_solid(place.scale);
    const Vec3 scale = nearly(place.scale, Vec3(1), 1e-4f) ? Vec3(1) : place.scale;
    parts.push_back({.shape = shapes_.scaled(shapes_.of(node.mesh, kind), scale), .pose = place.pose()});
    return true;
  });
  if (parts.empty()) fail("Scene::subtree_shape: there is no mesh on or under ", graph_.label(graph_.id(root)));
  return compound_shape(parts);
}

Transform BodySync::local(Slot slot) const {
  const NodeData& node = graph_.node(slot);
  const Transform& stored = graph_.transform(slot).current;
  if (!node.body || node.parent == no_slot) return stored;
  const std::optional<Transform>& offset = graph_.extras(slot).offset;
  return offset ? *offset : relative_to(graph_.world_matrix(node.parent), stored.matrix());
}

void BodySync::set_local(Slot slot, const Transform& local, Move how, Carry carry) {
  const NodeData& node = graph_.node(slot);
  if (!node.body && node.bodies_below == 0) {
    graph_.move(slot, local, how);
    return;
  }
  require_solid(local.scale);
  remember_offsets_below(slot, carry);
  plan_.clear();
  try {
    if (node.body) {
      plan_body(slot, local, how);
    } else {
      plan_.push_back({slot, graph_.transform(slot).current, {}});
      graph_.move(slot, local, how);
    }
    plan_bodies_below(slot, how, carry);
  } catch (const Error&) {
    for (const Planned& planned : plan_) graph_.move(planned.slot, planned.before, how);
    throw;
  }
  if (node.body && node.parent != no_slot) graph_.edit_extras(slot).offset = local;
  commit_plan(how);
}

void BodySync::set_parent(Slot slot, Slot parent, Keep keep) {
  const NodeData& node = graph_.node(slot);
  const Mat4 parent_world = parent == no_slot ? Mat4(1) : graph_.world_matrix(parent);
  if (node.body || node.bodies_below > 0) require_solid(Transform::from_matrix(parent_world).scale);

  if (keep == Keep::local) {
    const Transform in_parent = local(slot);
    const Slot old_parent = node.parent;
    remember_offsets_below(slot, Carry::all);
    graph_.set_parent(slot, parent);
    try {
      set_local(slot, in_parent, Move::jump);
    } catch (const Error&) {
      graph_.set_parent(slot, old_parent);
      throw;
    }
    if (parent == no_slot) forget_offset(slot);
  } else if (node.body) {
    graph_.set_parent(slot, parent);
    forget_offset(slot);
  } else {
    // Both ends of the blend move to the new parent's space, so what is drawn does not notice.
    const Transform now = relative_to(parent_world, graph_.world_matrix(slot));
    const Mat4 parent_before = graph_.previous_world_matrix(parent);
    const Transform before =
        glm::determinant(parent_before) == 0 ? now : relative_to(parent_before, graph_.previous_world_matrix(slot));
    graph_.set_parent(slot, parent);
    graph_.move(slot, now, Move::jump);
    graph_.blend_from(slot, before);
  }
}

void BodySync::remove(Slot root) {
  physics_.remove(graph_.node(root).body);
  walk_bodies_below(root, [&](Slot slot) {
    physics_.remove(graph_.node(slot).body);
    return true;
  });
  graph_.destroy(root);
}

void BodySync::pull_poses() {
  carriers_.clear();
  for (const MovedBody& moved : physics_.moved()) {
    if (graph_.node(moved.node.index).bodies_below == 0) continue;
    carriers_.push_back(moved.node.index);
    remember_offsets_below(moved.node.index, Carry::all_but_dynamic);
  }
  for (const MovedBody& moved : physics_.moved()) {
    const Slot slot = moved.node.index;
    const Transform& stored = graph_.transform(slot).current;
    // A kinematic body that has only caught up with its node keeps its exact offset.
    if (graph_.node(slot).parent != no_slot && !same_place(moved.pose, stored)) forget_offset(slot);
    graph_.land(slot);
    graph_.move(slot, {moved.pose.position, moved.pose.rotation, stored.scale}, Move::blend);
  }
  // Static and kinematic bodies ride on a parent that physics moved. Dynamic ones go their own way.
  for (const Slot carrier : carriers_) {
    plan_.clear();
    plan_bodies_below(carrier, Move::blend, Carry::all_but_dynamic);
    commit_plan(Move::blend, physics_.resting(graph_.node(carrier).body));
  }
}

Transform BodySync::body_world(Slot parent, const Transform& local, Vec3 present_scale) const {
  Transform world = local;
  if (parent != no_slot) {
    // Rounding in the product must not turn a sphere into a hull, or remake the shape at every move.
    world = Transform::from_matrix(graph_.world_matrix(parent) * local.matrix());
    if (nearly(world.scale, present_scale, 1e-4f)) {
      world.scale = present_scale;
    } else if (nearly(world.scale, Vec3(world.scale.x), 1e-4f)) {
      world.scale = Vec3(world.scale.x);
    }
  }
  require_solid(world.scale);
  require_finite("the world position of a body", world.position);
  return world;
}

Shape BodySync::unscaled_shape(Slot slot) const {
  const Shape& kept = graph_.extras(slot).unscaled_shape;
  return kept ? kept : physics_.body(graph_.node(slot).body).shape();
}

void BodySync::keep_unscaled_shape(Slot slot, const Shape& shape) {
  if (graph_.extras(slot).unscaled_shape != shape) graph_.edit_extras(slot).unscaled_shape = shape;
}

void BodySync::forget_offset(Slot slot) {
  if (graph_.extras(slot).offset) graph_.edit_extras(slot).offset.reset();
}

template <class Visit>
void BodySync::walk_bodies_below(Slot root, const Visit& visit) {
  graph_.walk(root, [&](Slot slot) {
    const NodeData& node = graph_.node(slot);
    return (slot == root || !node.body || visit(slot)) && node.bodies_below > 0;
  });
}

void BodySync::remember_offsets_below(Slot root, Carry carry) {
  walk_bodies_below(root, [&](Slot slot) {
    if (carry != Carry::all && kind(slot) == BodyKind::dynamic) return false;
    if (!graph_.extras(slot).offset) {
      const Transform offset = local(slot);
      graph_.edit_extras(slot).offset = offset;
    }
    return true;
  });
}

void BodySync::plan_bodies_below(Slot root, Move how, Carry carry) {
  walk_bodies_below(root, [&](Slot slot) {
    if (carry != Carry::all && kind(slot) == BodyKind::dynamic) forget_offset(slot);
    if (!graph_.extras(slot).offset) return false;
    plan_body(slot, *graph_.extras(slot).offset, how);
    return true;
  });
}

void BodySync::plan_body(Slot slot, const Transform& local, Move how) {
  const NodeData& node = graph_.node(slot);
  const Transform before = graph_.transform(slot).current;
  const Transform world = body_world(node.parent, local, before.scale);
  const bool reshaped = world.scale != before.scale && !Characters::contains(physics_, node.body);
  plan_.push_back({slot, before, reshaped ? shapes_.scaled(unscaled_shape(slot), world.scale) : Shape()});
  graph_.move(slot, world, kind(slot) == BodyKind::dynamic ? Move::jump : how);
}

void BodySync::commit_plan(Move how, bool carrier_rests) {
  for (const Planned& planned : plan_) {
    const BodyId body = graph_.node(planned.slot).body;
    if (!body) continue;
    const Transform& world = graph_.transform(planned.slot).current;
    if (planned.shape) {
      keep_unscaled_shape(planned.slot, world.scale == Vec3(1) ? Shape() : unscaled_shape(planned.slot));
      physics_.set_shape(body, planned.shape);
    }
    if (world.scale != planned.before.scale)
      scale_center_of_mass(physics_.body(body), world.scale / planned.before.scale);
    if (how == Move::blend && kind(planned.slot) == BodyKind::kinematic) {
      physics_.move_kinematic(body, world.pose());
    } else if (carrier_rests) {
      physics_.nudge(body, world.pose());
    } else {
      physics_.teleport(body, world.pose());
    }
  }
}

}  // namespace tactus
