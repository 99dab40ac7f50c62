#include <box3d/box3d.h>
#include <tactus/core/error.h>

#include <map>

#include "tests/bench/physics/engine.h"

namespace tactus::bench {
namespace {

constexpr int substeps = 4;

b3Vec3 to_box3d(Vec3 v) { return {v.x, v.y, v.z}; }
b3Transform to_box3d(const Pose& pose) {
  return {to_box3d(pose.position), {{pose.rotation.x, pose.rotation.y, pose.rotation.z}, pose.rotation.w}};
}

std::vector<b3Vec3> placed_points(const PartSpec& part) {
  std::vector<b3Vec3> points;
  points.reserve(part.points.size());
  for (const Vec3 point : part.points) points.push_back(to_box3d(point + part.position));
  return points;
}

class Box3dEngine : public PhysicsEngine {
 public:
  Box3dEngine(const PhysicsScene& scene, const EngineOptions& options) : dt_(1.0f / options.rate) {
    b3WorldDef def = b3DefaultWorldDef();
    def.gravity = {0, -9.81f, 0};
    def.enableSleep = scene.has_sleepers();
    def.workerCount = options.threads;
    world_ = b3CreateWorld(&def);
    for (const BodySpec& body : scene.bodies) add_body(scene, body);
    for (const JointSpec& joint : scene.joints) add_joint(scene, joint);
  }
  Box3dEngine(const Box3dEngine&) = delete;
  Box3dEngine& operator=(const Box3dEngine&) = delete;
  ~Box3dEngine() override { b3DestroyWorld(world_); }

  void step() override { b3World_Step(world_, dt_, substeps); }

  Pose pose(int body) override {
    const b3Transform at = b3Body_GetTransform(bodies_[body]);
    return {{at.p.x, at.p.y, at.p.z}, {at.q.s, at.q.v.x, at.q.v.y, at.q.v.z}};
  }

  std::optional<float> cast_ray(Vec3 from, Vec3 to) override {
    const b3RayResult result = b3World_CastRayClosest(world_, to_box3d(from), to_box3d(to - from), everything_);
    return result.hit ? std::optional(result.fraction) : std::nullopt;
  }

 private:
  const b3HullData* hull_of(const PartSpec& part) {
    std::shared_ptr<b3HullData>& hull = hulls_[&part];
    if (hull) return hull.get();
    const std::vector<b3Vec3> points = placed_points(part);
    const int count = static_cast<int>(points.size());
    b3HullData* made = b3CreateHull(points.data(), count, count);
    if (made == nullptr) fail("Box3D refused a hull");
    hull.reset(made, b3DestroyHull);
    return made;
  }

  const b3MeshData* mesh_of(const PartSpec& part) {
    std::shared_ptr<b3MeshData>& mesh = meshes_[&part];
    if (mesh) return mesh.get();
    std::vector<b3Vec3> points = placed_points(part);
    std::vector<std::int32_t> indices(part.indices.begin(), part.indices.end());
    b3MeshDef def{};
    def.vertices = points.data();
    def.vertexCount = static_cast<int>(points.size());
    def.indices = indices.data();
    def.triangleCount = static_cast<int>(indices.size() / 3);
    def.identifyEdges = true;
    b3MeshData* made = b3CreateMesh(&def, nullptr, 0);
    if (made == nullptr) fail("Box3D refused a mesh");
    mesh.reset(made, b3DestroyMesh);
    return made;
  }

  void add_part(b3BodyId body, const b3ShapeDef& def, const PartSpec& part) {
    const Vec3 half = part.size / 2.0f;
    switch (part.kind) {
      case PartSpec::Kind::box: {
        const b3BoxHull box = b3MakeOffsetBoxHull(half.x, half.y, half.z, to_box3d(part.position));
        b3CreateHullShape(body, &def, &box.base);
        break;
      }
      case PartSpec::Kind::sphere: {
        const b3Sphere sphere{to_box3d(part.position), half.x};
        b3CreateSphereShape(body, &def, &sphere);
        break;
      }
      case PartSpec::Kind::capsule: {
        const Vec3 cap(0, half.y - half.x, 0);
        const b3Capsule capsule{to_box3d(part.position - cap), to_box3d(part.position + cap), half.x};
        b3CreateCapsuleShape(body, &def, &capsule);
        break;
      }
      case PartSpec::Kind::hull: b3CreateHullShape(body, &def, hull_of(part)); break;
      case PartSpec::Kind::mesh: b3CreateMeshShape(body, &def, mesh_of(part), {1, 1, 1}); break;
    }
  }

  void add_body(const PhysicsScene& scene, const BodySpec& spec) {
    b3BodyDef def = b3DefaultBodyDef();
    def.type = spec.mass > 0 ? b3_dynamicBody : b3_staticBody;
    def.position = to_box3d(spec.pose).p;
    def.rotation = to_box3d(spec.pose).q;
    def.enableSleep = spec.can_sleep;
    const b3BodyId body = bodies_.emplace_back(b3CreateBody(world_, &def));

    b3ShapeDef shape = b3DefaultShapeDef();
    shape.baseMaterial.friction = scene.friction;
    shape.baseMaterial.restitution = scene.restitution;
    if (!spec.collides) shape.filter.maskBits = 0;
    for (const PartSpec& part : scene.shapes[spec.shape]) add_part(body, shape, part);
    if (spec.mass == 0) return;

    b3MassData mass = b3Body_GetMassData(body);
    mass.inertia = b3MulSM(spec.mass / mass.mass, mass.inertia);
    mass.mass = spec.mass;
    b3Body_SetMassData(body, mass);
    b3Body_SetLinearVelocity(body, to_box3d(spec.velocity));
    b3Body_SetAngularVelocity(body, to_box3d(spec.spin));
  }

  void add_joint(const PhysicsScene& scene, const JointSpec& spec) {
    // Box3D's joints turn about Z.
    const Pose frame = spec.frame * Pose{Vec3(0), rotation_about({0, 1, 0}, pi / 2)};
    const auto attach = [&](b3JointDef& def) {
      const b3BodyDef fixed = b3DefaultBodyDef();
      def.bodyIdA = spec.b < 0 ? b3CreateBody(world_, &fixed) : bodies_[spec.b];
      def.localFrameA = to_box3d(spec.b < 0 ? frame : inverse(scene.bodies[spec.b].pose) * frame);
      def.bodyIdB = bodies_[spec.a];
      def.localFrameB = to_box3d(inverse(scene.bodies[spec.a].pose) * frame);
    };
    if (spec.kind == JointSpec::Kind::hinge) {
      b3RevoluteJointDef hinge = b3DefaultRevoluteJointDef();
      attach(hinge.base);
      hinge.enableLimit = true;
      hinge.lowerAngle = -spec.twist;
      hinge.upperAngle = spec.twist;
      b3CreateRevoluteJoint(world_, &hinge);
      return;
    }
    b3SphericalJointDef ball = b3DefaultSphericalJointDef();
    attach(ball.base);
    ball.enableConeLimit = ball.enableTwistLimit = spec.kind == JointSpec::Kind::cone_twist;
    ball.coneAngle = spec.swing;
    ball.lowerTwistAngle = -spec.twist;
    ball.upperTwistAngle = spec.twist;
    b3CreateSphericalJoint(world_, &ball);
  }

  float dt_;
  b3WorldId world_{};
  b3QueryFilter everything_ = b3DefaultQueryFilter();
  std::vector<b3BodyId> bodies_;
  // The keys are looked up only while the scene is built.
  std::map<const PartSpec*, std::shared_ptr<b3HullData>> hulls_;
  std::map<const PartSpec*, std::shared_ptr<b3MeshData>> meshes_;
};

}  // namespace

std::unique_ptr<PhysicsEngine> make_box3d(const PhysicsScene& scene, const EngineOptions& options) {
  return std::make_unique<Box3dEngine>(scene, options);
}

}  // namespace tactus::bench
