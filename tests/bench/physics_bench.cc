#include <tactus/core/text.h>

#include <algorithm>
#include <map>
#include <set>

#include "physics/src/collision/proximity.h"
#include "tests/bench/compare.h"
#include "tests/bench/tactus_engine.h"

namespace tactus::bench {

#ifndef TACTUS_BENCH_JOLT
std::unique_ptr<PhysicsEngine> make_jolt(const PhysicsScene& /*scene*/, const EngineOptions& /*options*/) {
  return nullptr;
}
#endif

namespace {

using MakeScene = std::function<PhysicsScene()>;

/// The mean, over the bodies that stay awake, of how deep each is in anything else. Every engine is measured by this
/// one rule, from its poses alone.
double mean_penetration(const PhysicsScene& scene, const std::vector<Pose>& poses) {
  struct Piece {
    PlacedGeometry placed;
    Bounds box;
    int body;
  };
  const std::vector<Shape> shapes = tactus_shapes(scene);
  std::vector<Piece> pieces;
  for (int i = 0; i < std::ssize(poses); ++i) {
    for (const ShapeLeaf& leaf : ShapeData::of(shapes[scene.bodies[i].shape]).leaves) {
      const PlacedGeometry placed = place_leaf(leaf, poses[i]);
      if (!scene.bodies[i].can_sleep) pieces.push_back({placed, placed.bounds(), i});
    }
  }
  std::set<std::pair<int, int>> joined;
  for (const JointSpec& joint : scene.joints) joined.insert(std::minmax(joint.a, joint.b));

  std::map<int, float> depths;
  std::vector<SurfacePoint> points;
  for (const Piece& piece : pieces) {
    if (scene.bodies[piece.body].mass == 0) continue;
    points.clear();
    for (const Piece& other : pieces) {
      if (other.body != piece.body && other.box.overlaps(piece.box) &&
          !joined.contains(std::minmax(piece.body, other.body))) {
        find_near_points(piece.placed, 0, other.placed, points);
      }
    }
    float& depth = depths[piece.body];
    for (const SurfacePoint& point : points) depth = std::max(depth, -point.distance);
  }
  double sum = 0;
  for (const auto& [body, depth] : depths) sum += depth;
  return sum / depths.size();
}

double mean_joint_gap(const PhysicsScene& scene, const std::vector<Pose>& poses) {
  double sum = 0;
  for (const JointSpec& joint : scene.joints) {
    const auto anchor_on = [&](int body) {
      return body < 0 ? joint.frame.position
                      : (poses[body] * inverse(scene.bodies[body].pose)).apply(joint.frame.position);
    };
    sum += glm::distance(anchor_on(joint.a), anchor_on(joint.b));
  }
  return sum / scene.joints.size();
}

enum class Check { heap_of_bodies, joints_only, nothing };

class PhysicsWorkload : public Workload {
 public:
  PhysicsWorkload(MakeScene make_scene, std::unique_ptr<PhysicsEngine> engine, Check check)
      : make_scene_(std::move(make_scene)), engine_(std::move(engine)), check_(check) {}

  void run() override { engine_->step(); }

  std::vector<Measure> measure() override {
    // The scene is made again, so that it does not count as the engine's memory.
    const PhysicsScene scene = make_scene_();
    std::vector<Pose> poses;
    double height = 0, awake = 0;
    for (const BodySpec& body : scene.bodies) {
      poses.push_back(engine_->pose(static_cast<int>(poses.size())));
      if (body.mass == 0 || body.can_sleep) continue;
      height += poses.back().position.y * 100;
      ++awake;
    }
    std::vector<Measure> measures;
    if (check_ == Check::heap_of_bodies) {
      // Heaps are chaotic, so no two engines stack them quite alike: allow a tenth, or a forearm's radius.
      measures.push_back({"mean height, cm", height / awake, std::max(0.1 * height / awake, 4.5)});
      measures.push_back({"penetration, mm", mean_penetration(scene, poses) * 1000, 2, true});
    }
    if (check_ != Check::nothing && !scene.joints.empty()) {
      measures.push_back({"mean joint gap, mm", mean_joint_gap(scene, poses) * 1000, 2, true});
    }
    return measures;
  }

 private:
  MakeScene make_scene_;
  std::unique_ptr<PhysicsEngine> engine_;
  Check check_;
};

auto workload(decltype(make_tactus)* make_engine, const MakeScene& make_scene, EngineOptions options = {},
              Check check = Check::heap_of_bodies) {
  return [=]() -> std::unique_ptr<Workload> {
    std::unique_ptr<PhysicsEngine> engine = make_engine(make_scene(), options);
    return engine ? std::make_unique<PhysicsWorkload>(make_scene, std::move(engine), check) : nullptr;
  };
}

/// Times from half a second in, when the first bodies have landed, until three seconds, when the heap has settled.
void add_heap_row(Row row) {
  row.warm_up = physics_rate / 2;
  row.rounds = 30;
  row.runs_per_round = 10;
  add_row(std::move(row));
}

void add_pile_rows(int count) {
  const MakeScene pile = [count] { return box_pile(count); };
  add_heap_row({.name = concat("Physics/Pile/", count, "/threads:1"),
                .subject = {"Tactus", workload(make_tactus, pile)},
                .peers = {{.name = "stock Bullet", .make = workload(make_bullet, pile), .faster_by = 1.6},
                          {.name = "Jolt", .make = workload(make_jolt, pile), .faster_by = 1}},
                .items = count,
                .bytes_each_at_most = 3072});
  add_heap_row({.name = concat("Physics/Pile/", count, "/threads:2"),
                .subject = {"Tactus", workload(make_tactus, pile, {.threads = 2})},
                .peers = {{.name = "stock Bullet", .make = workload(make_bullet, pile), .faster_by = 2},
                          {.name = "Jolt", .make = workload(make_jolt, pile, {.threads = 2}), .faster_by = 1}}});
}

void add_bullet_row(const std::string& name, const MakeScene& scene) {
  add_heap_row({.name = name,
                .subject = {"Tactus", workload(make_tactus, scene)},
                .peers = {{.name = "stock Bullet", .make = workload(make_bullet, scene), .faster_by = 1.2}}});
}

void add_scaling_row(const std::string& name, const MakeScene& scene) {
  const MakeScene tenth = [] { return box_pile(1000); };
  add_heap_row({.name = name,
                .subject = {"Tactus", workload(make_tactus, scene, {}, Check::nothing)},
                .peers = {{.name = "1,000 bodies",
                           .make = workload(make_tactus, tenth, {}, Check::nothing),
                           .costs_at_most = 13,
                           .memory_at_most = 11}}});
}

void add_rope_row(float load) {
  // Plain joints stretch so far under more than 1 kg that they are hardly a rope to compare with.
  const MakeScene light = [] { return loaded_rope(1); };
  add_row({.name = concat("Physics/Rope/30/", load, " kg"),
           .subject = {"Tactus", workload(
                                     make_tactus, [load] { return loaded_rope(load); }, {}, Check::joints_only)},
           .peers = {{.name = "plain ball joints",
                      .make = workload(make_tactus, light, {.chains = false}, Check::joints_only),
                      .costs_at_most = 4},
                     {.name = "Bullet's point joints",
                      .make = workload(make_bullet, light, {}, Check::joints_only),
                      .costs_at_most = 4}},
           .rounds = 30,
           .runs_per_round = 40});
}

bool add_physics_rows() {
  add_pile_rows(1000);
  add_pile_rows(4000);
  add_bullet_row("Physics/MixedOnMesh/1000", [] { return mixed_bodies(1000); });
  add_bullet_row("Physics/Ragdolls/100", [] { return ragdolls(100); });
  add_row({.name = "Physics/AwakeAmongSleepers/100/10000",
           .subject = {"Tactus", workload(make_tactus, [] { return pile_among_sleepers(100, 10000); })},
           .peers = {{.name = "the 100 alone",
                      .make = workload(make_tactus, [] { return pile_among_sleepers(100, 0); }),
                      .costs_at_most = 1.5}},
           .warm_up = physics_rate,
           .rounds = 30,
           .runs_per_round = 20});
  add_scaling_row("Physics/TenTimesTheBodies/ten piles", [] { return box_piles(10, 1000); });
  add_scaling_row("Physics/TenTimesTheBodies/one pile", [] { return box_pile(10000); });
  for (const float load : {1.0f, 10.0f, 80.0f}) add_rope_row(load);
  return true;
}

[[maybe_unused]] const bool physics_rows_added = add_physics_rows();

}  // namespace
}  // namespace tactus::bench
