#include "tests/bench/physics/tactus_engine.h"

#include <tactus/runner/runner.h>
#include <tactus/scene/scene.h>

#include <utility>

#include "tests/bench/physics/engine.h"

namespace tactus::bench {
namespace {

Shape tactus_part(const PartSpec& part) {
  switch (part.kind) {
    case PartSpec::Kind::box: return box_shape(part.size);
    case PartSpec::Kind::sphere: return sphere_shape(part.size.x / 2);
    case PartSpec::Kind::capsule: return capsule_shape(part.size.x / 2, part.size.y);
    case PartSpec::Kind::hull: return hull_shape(part.points);
    case PartSpec::Kind::mesh: break;
  }
  return mesh_shape(part.points, part.indices);
}

JointDef tactus_joint(const JointSpec& spec) {
  const Vec3 anchor = spec.frame.position, axis = spec.frame.rotation * Vec3(1, 0, 0);
  const Limit twist{-spec.twist, spec.twist};
  switch (spec.kind) {
    case JointSpec::Kind::hinge: return hinge_joint({.anchor = anchor, .axis = axis, .limit = twist});
    case JointSpec::Kind::cone_twist:
      return cone_twist_joint({.anchor = anchor, .axis = axis, .swing = spec.swing, .twist = twist});
    case JointSpec::Kind::ball: break;
  }
  return ball_joint({.anchor = anchor});
}

BodyDef tactus_body(const PhysicsScene& scene, const BodySpec& spec, const Shape& shape) {
  const BodyDef def{.shape = shape,
                    .surface = {.friction = scene.friction, .restitution = scene.restitution},
                    .filter = {.collides_with = spec.collides ? Layers::all() : Layers::none()},
                    .linear_velocity = spec.velocity,
                    .angular_velocity = spec.spin,
                    .can_sleep = spec.can_sleep};
  return spec.mass > 0 ? dynamic_body(spec.mass, def) : static_body(def);
}

/// Holds on to the scene's description only until it is set up.
class PhysicsApp : public Callbacks {
 public:
  PhysicsApp(const PhysicsScene& scene, const EngineOptions& options) : spec_(&scene), options_(options) {}

  void configure(Config& config) override {
    config.rate = options_.rate;
    config.threads = options_.threads;
    config.timeline = options_.goes_back;
    config.physics = {.sleeping = spec_->has_sleepers(), .chains = options_.chains};
    if (options_.as_engine_bullet) config.physics.engine = tactus::PhysicsEngine::bullet;
  }

  void setup(Scene& scene) override {
    const PhysicsScene& spec = *std::exchange(spec_, nullptr);
    std::vector<Shape> shapes(spec.shapes.size());
    std::transform(spec.shapes.begin(), spec.shapes.end(), shapes.begin(), tactus_shape);
    for (const BodySpec& body : spec.bodies) {
      nodes_.push_back(scene.add({.position = body.pose.position,
                                  .rotation = body.pose.rotation,
                                  .mesh = box(glm::max(shapes[body.shape].bounds().size(), 0.01f)),
                                  .body = tactus_body(spec, body, shapes[body.shape])}));
    }
    for (const JointSpec& joint : spec.joints) {
      scene.add_joint(nodes_[joint.a], joint.b < 0 ? NodeId{} : nodes_[joint.b], tactus_joint(joint));
    }
  }

  [[nodiscard]] NodeId node(int body) const { return nodes_[body]; }

 private:
  const PhysicsScene* spec_;
  EngineOptions options_;
  std::vector<NodeId> nodes_;
};

/// A step is a whole frame of a Runner, with a node and a mesh for every body, and nothing drawn.
class TactusEngine : public PhysicsEngine {
 public:
  TactusEngine(const PhysicsScene& scene, const EngineOptions& options)
      : runner_(Launch([&] { return std::make_unique<PhysicsApp>(scene, options); }), host_, clock_) {}

  void step() override { runner_.frame(); }
  Pose pose(int body) override {
    return runner_.scene().world_transform(static_cast<PhysicsApp&>(runner_.app()).node(body)).pose();
  }
  std::optional<float> cast_ray(Vec3 from, Vec3 to) override {
    const float length = glm::distance(from, to);
    const std::optional<Hit> hit = runner_.scene().raycast({from, to - from}, {.max_distance = length});
    return hit ? std::optional(hit->distance / length) : std::nullopt;
  }
  void mark() override { marks_.push_back(runner_.step()); }
  void go_back(std::size_t mark) override { runner_.seek(marks_[mark]); }

 private:
  std::vector<StepIndex> marks_;
  Host host_;
  VirtualClock clock_;
  Runner runner_;
};

}  // namespace

Shape tactus_shape(const ShapeSpec& spec) {
  std::vector<ShapePart> parts;
  for (const PartSpec& part : spec) parts.push_back({.shape = tactus_part(part), .pose = {part.position}});
  return parts.size() == 1 ? parts[0].shape : compound_shape(parts);
}

std::unique_ptr<PhysicsEngine> make_tactus(const PhysicsScene& scene, const EngineOptions& options) {
  return std::make_unique<TactusEngine>(scene, options);
}

}  // namespace tactus::bench
