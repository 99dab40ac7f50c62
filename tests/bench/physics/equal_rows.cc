// Rows at equal settings: every engine runs at 120 Hz with ten solver passes.

#include <tactus/core/text.h>

#include <algorithm>

#include "tests/bench/compare.h"
#include "tests/bench/physics/engine.h"
#include "tests/bench/physics/quality.h"

namespace tactus::bench {
namespace {

constexpr int physics_rate = EngineOptions{}.rate;

enum class Check { heap_of_bodies, joints_only, nothing };

class PhysicsWorkload : public Workload {
 public:
  PhysicsWorkload(MakeScene make_scene, std::unique_ptr<PhysicsEngine> engine, Check check)
      : make_scene_(std::move(make_scene)), engine_(std::move(engine)), check_(check) {}

  void run() override { engine_->step(); }

  std::vector<Measure> measure() override {
    if (check_ == Check::nothing) return {};
    // The scene is made again, so that it does not count as the engine's memory.
    const PhysicsScene scene = make_scene_();
    const Quality quality = judge(scene, *engine_);
    const double height = quality.mean_height * 100;
    std::vector<Measure> measures;
    if (check_ == Check::heap_of_bodies) {
      // Heaps are chaotic, so no two engines stack them quite alike: allow a tenth, or a forearm's radius.
      measures.push_back({"mean height, cm", height, std::max(0.1 * height, 4.5)});
      measures.push_back({"penetration, mm", quality.mean_penetration * 1000, 2, true});
    }
    if (!scene.joints.empty()) {
      measures.push_back({"mean joint gap, mm", quality.mean_joint_gap * 1000, 2, true});
    }
    return measures;
  }

 private:
  MakeScene make_scene_;
  std::unique_ptr<PhysicsEngine> engine_;
  Check check_;
};

auto workload(MakeEngine make_engine, const MakeScene& make_scene, EngineOptions options = {},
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

void add_engine_row(const std::string& name, const MakeScene& scene, double target = 0) {
  const EngineOptions options{.as_engine_bullet = true};
  add_heap_row(
      {.name = "EngineBullet/" + name,
       .subject = {"Tactus on Bullet", workload(make_tactus, scene, options)},
       .peers = {{.name = "bare Bullet", .make = workload(make_bullet, scene, options), .costs_at_most = target},
                 {.name = "bare Bullet, pairs unsorted",
                  .make = workload(make_bullet, scene, {.as_engine_bullet = true, .sorts_pairs = false}),
                  .costs_at_most = target},
                 {.name = "Tactus's own", .make = workload(make_tactus, scene, {}, Check::nothing)}}});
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
  add_engine_row(
      "Pile/1000", [] { return box_pile(1000); }, 1.15);
  add_engine_row(
      "Pile/4000", [] { return box_pile(4000); }, 1.15);
  add_engine_row("MixedOnMesh/1000", [] { return mixed_bodies(1000); });
  add_engine_row("Ragdolls/100", [] { return ragdolls(100); });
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
