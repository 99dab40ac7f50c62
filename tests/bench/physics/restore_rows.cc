// What going back to an earlier state costs.

#include "tests/bench/compare.h"
#include "tests/bench/physics/engine.h"

namespace tactus::bench {
namespace {

/// Goes back and forth between two states of a scene, a quarter of a second apart.
class Restores final : public Workload {
 public:
  Restores(std::unique_ptr<PhysicsEngine> engine, int first_step, int watched)
      : engine_(std::move(engine)), watched_(watched) {
    for (const int steps : {first_step, steps_between_marks}) {
      for (int step = 0; step < steps; ++step) engine_->step();
      engine_->mark();
      poses_.push_back(engine_->pose(watched_));
    }
    engine_->step();
  }

  void run() override { engine_->go_back(mark_ = 1 - mark_); }

  std::vector<Measure> measure() override {
    float error = 0;
    for (std::size_t mark = 0; mark < poses_.size(); ++mark) {
      engine_->go_back(mark);
      error += glm::distance(engine_->pose(watched_).position, poses_[mark].position);
    }
    return {{"a body's distance from where it was, mm", error * 1000, 0, true}};
  }

 private:
  std::unique_ptr<PhysicsEngine> engine_;
  int watched_;
  std::vector<Pose> poses_;
  std::size_t mark_ = 1;
};

auto restores(MakeEngine make_engine, const MakeScene& make_scene, int first_step) {
  return [=]() -> std::unique_ptr<Workload> {
    const PhysicsScene scene = make_scene();
    std::unique_ptr<PhysicsEngine> engine = make_engine(scene, {.goes_back = true});
    if (!engine) return nullptr;
    const auto is_awake = [](const BodySpec& body) { return body.mass > 0 && !body.can_sleep; };
    const auto watched = static_cast<int>(std::ranges::find_if(scene.bodies, is_awake) - scene.bodies.begin());
    return std::make_unique<Restores>(std::move(engine), first_step, watched);
  };
}

bool add_restore_rows() {
  const MakeScene pile = [] { return box_pile(1000); };
  for (const auto& [name, step] :
       {std::pair("landing", 4 * steps_between_marks), std::pair("settled", 12 * steps_between_marks)}) {
    add_row({.name = concat("Restore/Pile/1000/", name),
             .subject = {"Tactus", restores(make_tactus, pile, step)},
             .peers = {{.name = "Jolt's RestoreState", .make = restores(make_jolt, pile, step), .faster_by = 1}},
             .rounds = 30,
             .runs_per_round = 20});
  }
  const auto among = [](int sleepers) {
    return restores(
        make_tactus, [=] { return pile_among_sleepers(100, sleepers); }, 8 * steps_between_marks);
  };
  add_row({.name = "Restore/AwakeAmongSleepers/100/10000",
           .subject = {"Tactus", among(10000)},
           .peers = {{.name = "the 100 alone", .make = among(0), .costs_at_most = 2}},
           .rounds = 30,
           .runs_per_round = 50});
  return true;
}

[[maybe_unused]] const bool restore_rows_added = add_restore_rows();

}  // namespace
}  // namespace tactus::bench
