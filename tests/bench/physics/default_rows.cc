// Rows with every engine at its own defaults, on the peers' kinds of scene. Each gives quality beside time.

#include <tactus/core/random.h>
#include <tactus/core/text.h>

#include <algorithm>
#include <cmath>

#include "tests/bench/compare.h"
#include "tests/bench/physics/engine.h"
#include "tests/bench/physics/quality.h"
#include "tests/bench/physics/table.h"

namespace tactus::bench {
namespace {

/// The peers' rate. A run is one step of theirs, and two of Tactus at 120 Hz.
constexpr int runs_a_second = 60;
constexpr int runs_a_turn = 6;

struct Engine {
  std::string name;
  MakeEngine make;
  EngineOptions options{.rate = runs_a_second};
};

/// The first is the one that targets are for.
std::vector<Engine> engines_at_60_hz() {
  return {{"Tactus 60 Hz", make_tactus}, {"Box3D", make_box3d}, {"Jolt", make_jolt}};
}

struct Trial {
  std::string name;
  MakeScene scene;
  int seconds = 0;
  bool should_stand = false;
};

class Stepping : public Workload {
 public:
  Stepping(Trial trial, std::unique_ptr<PhysicsEngine> engine, int steps_a_run)
      : trial_(std::move(trial)), engine_(std::move(engine)), steps_a_run_(steps_a_run) {}

  void run() override {
    for (int i = 0; i < steps_a_run_; ++i) engine_->step();
  }

  std::vector<Measure> measure() override {
    const PhysicsScene scene = trial_.scene();
    const Quality quality = judge(scene, *engine_);
    std::vector<Measure> measures{{"mean penetration, mm", quality.mean_penetration * 1e3},
                                  {"deepest", quality.deepest_penetration * 1e3}};
    if (!scene.joints.empty()) {
      measures.push_back({"mean joint gap, mm", quality.mean_joint_gap * 1e3});
      measures.push_back({"widest", quality.widest_joint_gap * 1e3});
    }
    measures.push_back({"lost", static_cast<double>(quality.lost)});
    if (!trial_.should_stand) {
      measures.push_back({"mean height, m", quality.mean_height});
      return measures;
    }
    // A unit cube that is half its width aside, or a whole layer down, has left its place in the pyramid.
    const bool stands = quality.lost == 0 && quality.farthest_shift < 0.5 && quality.farthest_drop < 1;
    measures.push_back({"sinks, mm", quality.farthest_drop * 1e3});
    measures.push_back({"shifts, mm", quality.farthest_shift * 1e3});
    measures.push_back({"stands", stands ? 1.0 : 0.0});
    return measures;
  }

 private:
  Trial trial_;
  std::unique_ptr<PhysicsEngine> engine_;
  int steps_a_run_;
};

Contender stepping(const Engine& engine, const Trial& trial, std::string_view variant = "") {
  return {concat(engine.name, variant), [=]() -> std::unique_ptr<Workload> {
            std::unique_ptr<PhysicsEngine> made = engine.make(trial.scene(), engine.options);
            if (!made) return nullptr;
            return std::make_unique<Stepping>(trial, std::move(made), engine.options.rate / runs_a_second);
          }};
}

/// Casts rays from the top of a box to its bottom, once the scene has run for its seconds.
class Casting : public Workload {
 public:
  static constexpr int rays_a_run = 1000;
  static constexpr int runs = 100;

  Casting(std::unique_ptr<PhysicsEngine> engine, int seconds, const Bounds& box) : engine_(std::move(engine)) {
    for (int i = 0; i <= seconds * runs_a_second; ++i) engine_->step();
    Random random(6);
    const auto point_at = [&](float y) { return random.in_box({box.min.x, y, box.min.z}, {box.max.x, y, box.max.z}); };
    for (int i = 0; i < rays_a_run * runs; ++i) rays_.push_back({point_at(box.max.y), point_at(box.min.y)});
  }

  void run() override {
    for (int i = 0; i < rays_a_run; ++i) {
      const Segment& ray = rays_[cast_++ % rays_.size()];
      const std::optional<float> fraction = engine_->cast_ray(ray.from, ray.to);
      hits_ += fraction ? 1 : 0;
      fractions_ += fraction.value_or(0);
    }
  }

  std::vector<Measure> measure() override {
    return {{"hit, %", 100 * hits_ / cast_}, {"mean way to a hit, %", 100 * fractions_ / hits_}};
  }

 private:
  struct Segment {
    Vec3 from, to;
  };

  std::unique_ptr<PhysicsEngine> engine_;
  std::vector<Segment> rays_;
  std::size_t cast_ = 0;
  double hits_ = 0, fractions_ = 0;
};

void add_table_row(Row row, const std::vector<Contender>& contenders) {
  row.subject = contenders.front();
  row.peers.assign(contenders.begin() + 1, contenders.end());
  add_row(std::move(row));
}

/// The first step, in which engines find their first pairs, is not timed.
Row stepping_row(const std::string& name, int seconds, Timer timer, const Table& table) {
  return {.name = name,
          .subject = {},
          .warm_up = 1,
          .rounds = seconds * runs_a_second / runs_a_turn,
          .runs_per_round = runs_a_turn,
          .timer = timer,
          .report = table};
}

const TimeUnit simulated_second{"ms a second", runs_a_second};

void add_speed_row(const Trial& trial, double target, const std::vector<std::string>& rivals = {"Box3D", "Jolt"}) {
  std::vector<Engine> engines = engines_at_60_hz();
  engines.insert(engines.begin() + 1, {"Tactus 120 Hz", make_tactus, {.rate = 120}});
  std::vector<Contender> contenders;
  contenders.reserve(engines.size());
  for (const Engine& engine : engines) contenders.push_back(stepping(engine, trial));
  const Table table = speed_table(simulated_second, rivals, {engines[0].name, target});
  add_table_row(stepping_row("Defaults/" + trial.name, trial.seconds, Timer::thread, table), contenders);
}

void add_ray_row(const Trial& trial, const Bounds& box) {
  const std::vector<Engine> engines = engines_at_60_hz();
  std::vector<Contender> contenders;
  contenders.reserve(engines.size());
  for (const Engine& engine : engines) {
    contenders.push_back({engine.name, [=]() -> std::unique_ptr<Workload> {
                            std::unique_ptr<PhysicsEngine> made = engine.make(trial.scene(), engine.options);
                            return made ? std::make_unique<Casting>(std::move(made), trial.seconds, box) : nullptr;
                          }});
  }
  add_table_row({.name = "Defaults/" + trial.name,
                 .subject = {},
                 .warm_up = 0,
                 .rounds = Casting::runs / 5,
                 .runs_per_round = 5,
                 .timer = Timer::thread,
                 .report = speed_table({"ms for 100,000", Casting::runs}, {"Box3D", "Jolt"}, {engines[0].name, 1})},
                contenders);
}

void add_thread_row(const Trial& trial) {
  std::vector<Contender> contenders;
  for (Engine engine : engines_at_60_hz()) {
    contenders.push_back(stepping(engine, trial, ", one thread"));
    engine.options.threads = 2;
    contenders.push_back(stepping(engine, trial, ", two threads"));
  }
  const Table table = pair_table(simulated_second, Ratio::speed, {contenders[1].name, 1.6});
  add_table_row(stepping_row("Threads/" + trial.name, trial.seconds, Timer::wall, table), contenders);
}

void add_size_row(const Trial& small, const Trial& large) {
  std::vector<Contender> contenders;
  for (const Engine& engine : engines_at_60_hz()) {
    for (const Trial* trial : {&small, &large}) contenders.push_back(stepping(engine, *trial, ", " + trial->name));
  }
  const Table table = pair_table(simulated_second, Ratio::cost, {contenders[1].name, 12});
  add_table_row(stepping_row("Size/BoxPile", small.seconds, Timer::thread, table), contenders);
}

bool add_default_rows() {
  const Trial boxes{"BoxPile", [] { return box_pile(1000); }, 3};
  const Trial hulls{"HullPile", hull_pile, 8};
  const Trial rain{"RagdollRain", ragdoll_rain, 5};
  add_speed_row({"LargePyramid", [] { return pyramids(1, 100); }, 3, true}, 1.6);
  add_speed_row({"ManyPyramids", [] { return pyramids(7, 10); }, 2, true}, 1.6);
  add_speed_row(boxes, 1.4);
  add_speed_row(hulls, 1.4);
  add_speed_row({"ConvexOnMesh", convex_on_mesh, 8}, 1.4);
  add_speed_row(rain, 1);
  add_speed_row({"JointGrid", joint_grid, 2}, 1);
  // Jolt lets the trees sink centimetres into the ground, so it does not do the same work.
  add_speed_row({"FallingTrees", falling_trees, 8}, 0.5, {"Box3D"});
  add_ray_row({"RaysIntoPile", boxes.scene, boxes.seconds}, {{-4.4f, -1, -4.4f}, {4.4f, 10, 4.4f}});
  add_ray_row({"RaysOntoMesh", hills}, {{-150, -5, -150}, {150, 30, 150}});
  for (const Trial* trial : {&boxes, &hulls, &rain}) add_thread_row(*trial);
  add_size_row({"1000", boxes.scene, boxes.seconds}, {"10000", [] { return box_pile(10000); }, boxes.seconds});
  return true;
}

[[maybe_unused]] const bool default_rows_added = add_default_rows();

}  // namespace
}  // namespace tactus::bench
