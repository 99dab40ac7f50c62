#pragma once

#include <tactus/core/transform.h>

#include <cstdint>
#include <memory>
#include <vector>

// Physics scenes in words that every engine can be given. All run at equal settings: these, no damping, no bounce.
namespace tactus::bench {

inline constexpr int physics_rate = 120;
inline constexpr int solver_iterations = 10;
inline constexpr float pair_friction = 0.5f;

struct PartSpec {
  enum class Kind { box, sphere, capsule, hull, mesh };

  Kind kind = Kind::box;
  Vec3 size{0};  ///< Full. Round kinds run along Y.
  Vec3 position{0};
  std::vector<Vec3> points{};
  std::vector<std::uint32_t> indices{};
};

/// Its centre of mass is at its origin.
using ShapeSpec = std::vector<PartSpec>;

struct BodySpec {
  int shape = 0;
  Pose pose{};
  float mass = 0;  ///< Zero is static.
  Vec3 velocity{0};
  bool can_sleep = false;
};

/// The two bodies do not collide.
struct JointSpec {
  enum class Kind { ball, cone_twist, hinge };

  Kind kind = Kind::ball;
  int a = 0;
  int b = -1;    ///< -1 is the fixed world.
  Pose frame{};  ///< In the world. The axis is its X.
  float swing = 0;
  float twist = 0;  ///< Either way about the axis.
};

struct PhysicsScene {
  std::vector<ShapeSpec> shapes;
  std::vector<BodySpec> bodies;
  std::vector<JointSpec> joints;
};

/// One scene in one engine.
class PhysicsEngine {
 public:
  virtual ~PhysicsEngine() = default;
  virtual void step() = 0;
  [[nodiscard]] virtual Pose pose(int body) = 0;
};

struct EngineOptions {
  int threads = 1;
  bool chains = true;  ///< Only Tactus has the choice.
};

std::unique_ptr<PhysicsEngine> make_tactus(const PhysicsScene& scene, const EngineOptions& options);
/// The stock btDiscreteDynamicsWorld, which has one thread.
std::unique_ptr<PhysicsEngine> make_bullet(const PhysicsScene& scene, const EngineOptions& options);
std::unique_ptr<PhysicsEngine> make_jolt(const PhysicsScene& scene, const EngineOptions& options);

/// Boxes that tumble into a pit, ten layers of them.
PhysicsScene box_pile(int count);
/// Copies of that pile, side by side.
PhysicsScene box_piles(int piles, int count);
/// Spheres, capsules, hulls and compounds that fall into a bowl of triangles.
PhysicsScene mixed_bodies(int count);
/// Ragdolls of eleven bodies that fall on each other in heaps of four.
PhysicsScene ragdolls(int count);
/// A pile of `awake` boxes that never sleep, in a field of `asleep` that soon do.
PhysicsScene pile_among_sleepers(int awake, int asleep);
/// Thirty links of 0.25 m and 0.1 kg with a load, let go level.
PhysicsScene loaded_rope(float load);

}  // namespace tactus::bench
