#include <algorithm>
#include <map>
#include <set>

#include "physics/internal/physics_world.h"
#include "scene/src/gltf/colliders.h"
#include "scene/src/gltf/import.h"
#include "scene/src/gltf/joints.h"
#include "scene/src/gltf/rest_pose.h"

namespace tactus::gltf {
namespace {

constexpr float default_density = 1000;  // kg/m³, where the Khronos dialect leaves the mass to the engine.
constexpr float bare_inertia = 0.1f;     // m², for each kilogram of a body with no collider: a ball one metre across.

BodyKind kind_of(const Json& motion) {
  const std::string type = motion.value("type", motion.value("isKinematic", false) ? "kinematic" : "dynamic");
  if (type == "static") return BodyKind::fixed;
  return type == "kinematic" ? BodyKind::kinematic : BodyKind::dynamic;
}

/// One part that sits at the origin needs no compound.
void set_parts(BodyDef& body, const std::vector<ShapePart>& parts) {
  if (parts.empty()) {
    // With no shape at all, a scene would fit one to the node's mesh.
    body.shape = sphere_shape(0.5f);
    body.filter = {Layers::none(), Layers::none()};
    return;
  }
  std::vector<ShapePart> own = parts;
  body.surface = parts.front().surface.value_or(Surface{});
  const Filter fallback = body.filter;
  body.filter = parts.front().filter.value_or(fallback);
  // What equals the body's is left to the body, so that an app can change it there.
  for (ShapePart& part : own) {
    part.surface = part.surface.value_or(Surface{});
    part.filter = part.filter.value_or(fallback);
    if (part.surface == body.surface) part.surface.reset();
    if (part.filter == body.filter) part.filter.reset();
  }
  body.shape = own.size() == 1 && own.front().pose == Pose{} ? own.front().shape : compound_shape(own);
}

class PhysicsReader {
 public:
  PhysicsReader(Import& import, const Dialect& dialect)
      : import_(import),
        dialect_(dialect),
        colliders_(import, dialect),
        rest_(import.model),
        owners_(import.model.nodes.size(), no_node),
        carriers_(owners_) {}

  void read() {
    for_each_node(&PhysicsReader::read_collider);
    for_each_node(&PhysicsReader::finish_body);
    for_each_node(&PhysicsReader::read_trigger);
    for_each_node(&PhysicsReader::read_node_joint);
  }

 private:
  struct Draft {
    BodyKind kind = BodyKind::fixed;
    std::vector<ShapePart> parts;
  };

  void for_each_node(void (PhysicsReader::*stage)(int, NodeIndex)) {
    for (const int index : import_.order) {
      within([&] { return import_.node_label(index); }, [&] { (this->*stage)(index, import_.slots[index]); });
    }
  }

  [[nodiscard]] const Json& physics_of(int index) const {
    return extension(import_.document.json()["nodes"][index], dialect_.body);
  }

  [[nodiscard]] bool flattened(NodeIndex slot) const { return glm::determinant(glm::dmat3(rest_.matrix(slot))) == 0; }

  /// Finds the body that the node belongs to, and adds its collider to that.
  void read_collider(int index, NodeIndex slot) {
    const Json& physics = physics_of(index);
    if (const NodeIndex parent = import_.model.nodes[slot].parent; parent != no_node) {
      owners_[slot] = owners_[parent];
      carriers_[slot] = carriers_[parent];
    }
    if (physics.empty() || flattened(slot)) return;
    const Json& collider = member(physics, "collider");
    const bool shaped = Colliders::has_geometry(collider);
    const bool groups = physics.contains("collider") && !shaped && owners_[slot] == no_node;
    if (physics.contains("motion") || groups) {
      owners_[slot] = carriers_[slot] = slot;
      drafts_[slot].kind = physics.contains("motion") ? kind_of(physics["motion"]) : BodyKind::fixed;
    }
    if (!shaped) return;
    if (owners_[slot] == no_node) carriers_[slot] = slot;
    Draft& draft = drafts_[carriers_[slot]];
    draft.parts.push_back(placed(colliders_.read(collider, draft.kind == BodyKind::dynamic), slot, carriers_[slot]));
  }

  /// Takes a part from the space of its node to that of an ancestor.
  ShapePart placed(ShapePart part, NodeIndex slot, NodeIndex ancestor) {
    if (slot == ancestor) return part;
    const std::vector<ModelNode>& nodes = import_.model.nodes;
    Transform transform = nodes[slot].local;
    if (nodes[slot].parent != ancestor) {
      Mat4 matrix(1);
      for (NodeIndex at = slot; at != ancestor; at = nodes[at].parent) {
        if (at == no_node) fail("its trigger lists a node that is not under it");
        matrix = nodes[at].local.matrix() * matrix;
      }
      transform = Transform::from_matrix(matrix);
    }
    part.pose = transform.pose();
    if (transform.scale != Vec3(1)) part.shape = scaled(part.shape, transform.scale);
    return part;
  }

  void finish_body(int index, NodeIndex slot) {
    const auto draft = drafts_.find(slot);
    if (draft == drafts_.end()) return;
    BodyDef body{.kind = draft->second.kind};
    set_parts(body, draft->second.parts);
    const Json& motion = member(physics_of(index), "motion");
    const Transform world = Transform::from_matrix(rest_.matrix(slot));
    if (body.kind != BodyKind::fixed) {
      const Quat axes = dialect_.khronos ? world.rotation : no_rotation;
      body.linear_velocity = axes * vector_of(motion, "linearVelocity", Vec3(0));
      body.angular_velocity = axes * vector_of(motion, "angularVelocity", Vec3(0));
      const float volume = body.shape.volume() * std::abs(world.scale.x * world.scale.y * world.scale.z);
      if (dialect_.khronos && !draft->second.parts.empty() && volume > 0) body.mass = volume * default_density;
      read_mass(motion, body);
      // It can still carry joints. Its node's scale is that of a marker, and says nothing of how its mass is spread.
      if (draft->second.parts.empty() && !body.inertia) body.inertia = Vec3(body.mass * bare_inertia);
    }
    tactus::validate(body);
    import_.model.bodies.push_back({slot, body, rest_.matrix(slot)});
  }

  void read_mass(const Json& motion, BodyDef& body) const {
    body.gravity_factor = motion.value("gravityFactor", 1.0f);
    if (motion.contains("centerOfMass")) body.center_of_mass = vector_of(motion, "centerOfMass", Vec3(0));
    // Zeros mean infinite to Khronos, and "work it out" to OMI.
    const Vec3 inertia = vector_of(motion, "inertiaDiagonal", Vec3(0));
    if (motion.contains("inertiaDiagonal") && (dialect_.khronos || inertia != Vec3(0))) {
      body.inertia = inertia;
      body.inertia_rotation = unit_rotation(vector_of(motion, "inertiaOrientation", Vec4(0, 0, 0, 1)));
    }
    if (const float mass = motion.value("mass", body.mass); mass > 0) {
      body.mass = mass;
    } else if (inertia == Vec3(0)) {
      body.kind = BodyKind::kinematic;
    } else {
      body.lock_position = {true, true, true};
    }
  }

  void read_trigger(int index, NodeIndex slot) {
    const Json& trigger = member(physics_of(index), "trigger");
    if (trigger.empty() || flattened(slot) || in_compound_trigger_.contains(index)) return;
    std::vector<ShapePart> parts;
    if (Colliders::has_geometry(trigger)) parts.push_back(colliders_.read(trigger, true));
    for (const int child : elements(trigger, "nodes")) {
      const Json& piece = member(physics_of(child), "trigger");
      const NodeIndex child_slot = import_.slots[child];
      if (child_slot == no_node || flattened(child_slot) || !Colliders::has_geometry(piece)) continue;
      parts.push_back(placed(colliders_.read(piece, true), child_slot, slot));
      in_compound_trigger_.insert(child);
    }
    if (parts.empty()) return;

    BodyDef body{.kind = moves(carriers_[slot]) ? BodyKind::kinematic : BodyKind::fixed,
                 .filter = colliders_.filter_of(trigger).value_or(Filter{}),
                 .trigger = true};
    set_parts(body, parts);
    tactus::validate(body);
    const Mat4& matrix = rest_.matrix(slot);
    // A node has one body.
    if (drafts_.contains(slot))
      slot = import_.add_node({.name = import_.model.nodes[slot].name + ".trigger", .parent = slot});
    import_.model.bodies.push_back({slot, body, matrix});
  }

  [[nodiscard]] bool moves(NodeIndex body) const { return body != no_node && drafts_.at(body).kind != BodyKind::fixed; }

  void read_node_joint(int index, NodeIndex slot) {
    const Json& source = dialect_.khronos ? member(physics_of(index), "joint")
                                          : extension(import_.document.json()["nodes"][index], dialect_.joints);
    if (source.empty()) return;
    const NodeIndex other = import_.slots[source["connectedNode"].get<std::size_t>()];
    if (other == no_node || carriers_[other] == carriers_[slot] ||
        !(moves(carriers_[other]) || moves(carriers_[slot]))) {
      import_.document.warn(import_.node_label(index) +
                            ": its joint does not tie a moving body to another, and is ignored");
      return;
    }
    import_.document.charge(sizeof(ModelJoint));
    ModelJoint joint{
        {other, carriers_[other]}, {slot, carriers_[slot]}, read_joint(import_.document, dialect_, source["joint"])};
    joint.def.options.collide = source.value("enableCollision", false);
    tactus::validate(six_axis_joint(joint.def));
    import_.model.joints.push_back(joint);
  }

  Import& import_;
  Dialect dialect_;
  Colliders colliders_;
  RestPose rest_;
  std::vector<NodeIndex> owners_;    // The nearest node, itself or above, that gathers the colliders under it.
  std::vector<NodeIndex> carriers_;  // The nearest with a body, which may also be a lone static collider.
  std::map<NodeIndex, Draft> drafts_;
  std::set<int> in_compound_trigger_;
};

}  // namespace

void read_physics(Import& import) {
  constexpr Dialect omi{false, "OMI_physics_body", "OMI_physics_shape", "OMI_physics_joint"};
  // A file that is written in both says the same thing twice.
  for (const Dialect& dialect : {Dialect{}, omi}) {
    const auto speaks = [&](int node) {
      return !extension(import.document.json()["nodes"][node], dialect.body).empty();
    };
    if (std::any_of(import.order.begin(), import.order.end(), speaks)) return PhysicsReader(import, dialect).read();
  }
}

}  // namespace tactus::gltf
