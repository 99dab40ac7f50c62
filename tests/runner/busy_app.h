#pragma once

#include <deque>

#include "tests/support/rig.h"

namespace tactus::test {

struct Nudge {
  static constexpr std::string_view event_name = "nudge";
  Vec3 impulse{0};
  void state(State& state) { state("impulse", impulse); }
};

struct Spawn {
  static constexpr std::string_view event_name = "spawn";
};

/// A small app that uses every kind of simulation state: bodies that come and go, events, input, chance and fields.
class Busy final : public Callbacks {
 public:
  int pushes = 0;
  int first_runs = 0;  // Not state: it counts as a sound would.
  int crates = 6;
  float gain = 1;

  void configure(Config& config) override { config.flag("--crates", crates, "How many crates stay", 1, 100); }

  void setup(Scene& scene) override {
    scene.add({.name = "floor", .mesh = box({30, 1, 30}), .body = static_body()});
    ball_ = scene.add({.name = "ball", .position = {0, 1, 0}, .mesh = sphere(0.5f), .body = dynamic_body(1)});
    scene.schedule_in(7ms, Spawn{});
  }

  void event(Event& event) override {
    if (const auto nudge = event.as<Nudge>()) push(event, nudge->impulse);
    if (!event.is<Spawn>()) return;
    const Vec3 place = event.random.in_box({-1, 2, -1}, {1, 3, 1});
    crates_.push_back(event.scene.add({.position = place, .mesh = box(Vec3(0.5f)), .body = dynamic_body(1)}));
    if (std::ssize(crates_) > crates) {
      event.scene.remove(crates_.front());
      crates_.pop_front();
    }
    event.scene.schedule_in(Duration(event.random.integer(100'000'000, 300'000'000)), Spawn{});
  }

  void step(Step& step) override {
    if (step.input.pressed(Key::space)) push(step, {0, 3, 0});
    if (step.input.held(Key::d)) step.scene.body(ball_).apply_force({2, 0, 0});
    step.plot("height", step.scene.position(ball_).y);
    if (!step.rerun) ++first_runs;
  }

  void state(State& state) override {
    state("pushes", pushes);
    state("gain", gain);
    state("crates", crates_);
  }

 private:
  void push(Step& step, Vec3 impulse) {
    step.scene.body(ball_).apply_impulse(impulse * gain);
    ++pushes;
  }

  NodeId ball_;
  std::deque<NodeId> crates_;
};

inline const AppFactory busy = [] { return std::make_unique<Busy>(); };
inline Busy& app_of(Rig& rig) { return static_cast<Busy&>(rig.runner.app()); }
inline void with_timeline(Config& config) { config.timeline = true; }

/// Runs `count` steps with seeded keys and posts, and returns the hash before the first and after each.
inline std::vector<Hash> play(Rig& rig, int count, std::uint64_t seed = 1) {
  Random random(seed);
  std::vector<Hash> hashes{rig.runner.hash()};
  for (int i = 0; i < count; ++i) {
    const Key key = random.chance(0.5f) ? Key::space : Key::d;
    if (random.chance(0.1f)) rig.runner.inject(random.chance(0.5f) ? key_down(key) : key_up(key));
    if (random.chance(0.05f)) rig.runner.poster().post(Nudge{random.in_sphere()}, {.time = rig.runner.time() + 21ms});
    rig.steps(1);
    hashes.push_back(rig.runner.hash());
  }
  return hashes;
}

}  // namespace tactus::test
