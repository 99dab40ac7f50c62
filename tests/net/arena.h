#pragma once

#include <tactus/net/match.h>
#include <tactus/runner/frame.h>
#include <tactus/runner/step.h>

#include <list>
#include <map>

// Matches in one process, on virtual clocks.
namespace tactus::test {

using namespace std::chrono_literals;

struct Bang {
  static constexpr std::string_view event_name = "bang";
  PlayerId player{};
  int number = 0;
  void state(State& state) {
    state("player", player);
    state("number", number);
  }
};

/// What an Arena's frames have been given.
struct Heard {
  std::vector<std::tuple<StepIndex, PlayerId, int>> confirmed;
  std::map<CueId, int> standing;
  int mistakes = 0;                        ///< Cues that came twice, or were withdrawn or confirmed and had never come.
  std::function<void(Runner&)> in_update;  ///< Called in the next frame, once.
  std::function<void(int&)> with_score;    ///< Called in every frame, with an edit of the score.
  std::function<void(Step&, int&)> in_step;  ///< Called in every step on this peer alone, with the score.
  bool in_view = false;                      ///< Whether it takes cues in `view`, which gets a frame's own.
  int sabotage = 0;                          ///< Added to the score in the next step, on this peer alone.
};

/// Each player has a ball, which its stick rolls. Space makes it jump with a bang, and a posted Bang scores.
class Arena final : public Callbacks {
 public:
  explicit Arena(Heard& heard) : heard_(heard) {}

  void configure(Config& config) override {
    config.name = "arena";
    config.rate = 60;
    config.threads = 1;
    config.flag("--level", level_, "");
  }
  void setup(Scene& scene) override { scene.add({.body = static_body({.shape = plane_shape()})}); }
  void event(Event& event) override {
    if (const auto bang = event.as<Bang>())
      score_ = score_ * 3 % 1000 + bang->number + static_cast<int>(event.player.value_or(PlayerId{}));
  }
  void step(Step& step) override {
    for (const Player& player : step.players) {
      if (player.joined)
        balls_[player.id] = step.scene.add({.position = Vec3(static_cast<int>(player.id), 1, 0),
                                            .body = dynamic_body(1, {.shape = sphere_shape(0.45f)})});
      Body ball = step.scene.body(balls_.at(player.id));
      ball.apply_force({player.input.axis(PadAxis::left_x), 0, 0});
      if (player.input.pressed(Key::space) || player.input.pressed(Key::pad_a)) {
        ball.apply_impulse({0, 1, 0});
        step.cue(Bang{player.id, ++jumps_});
      }
      if (player.left) step.scene.remove(balls_.extract(player.id).mapped());
    }
    score_ += heard_.sabotage;
    if (heard_.in_step) heard_.in_step(step, score_);
    step.check(!step.input.pressed(Key::x), "x was pressed");
    if (step.input.pressed(Key::q)) step.finish(7);
  }
  void update(Frame& frame) override {
    if (heard_.in_update) std::exchange(heard_.in_update, {})(frame.runner);
    if (heard_.with_score) heard_.with_score(frame.edit("score", score_));
    if (!heard_.in_view) take_cues(frame);
  }
  void view(Frame& frame) override {
    if (heard_.in_view) take_cues(frame);
  }
  void state(State& state) override {
    state("balls", balls_);
    state("jumps", jumps_);
    state("score", score_);
  }

 private:
  void take_cues(const Frame& frame) {
    for (const Cue& cue : frame.cues) heard_.mistakes += heard_.standing.emplace(cue.id, 0).second ? 0 : 1;
    for (const Cue& cue : frame.withdrawn_cues) heard_.mistakes += heard_.standing.erase(cue.id) == 1 ? 0 : 1;
    for (const Cue& cue : frame.confirmed_cues) {
      heard_.mistakes += heard_.standing.erase(cue.id) == 1 ? 0 : 1;
      const Bang bang = cue.as<Bang>().value_or(Bang{});
      heard_.confirmed.emplace_back(cue.step, bang.player, bang.number);
    }
  }

  Heard& heard_;
  std::map<PlayerId, NodeId> balls_;
  int jumps_ = 0;
  int score_ = 0;
  int level_ = 0;
};

/// One machine.
struct Machine {
  using Adjust = std::function<void(Config&)>;

  explicit Machine(const Adjust& adjust = {}, const AppFactory& make_app = {})
      : runner(launch(adjust, make_app), host, clock) {}

  Launch launch(const Adjust& adjust, const AppFactory& make_app) {
    Launch made(make_app ? make_app : [this] { return std::make_unique<Arena>(heard); });
    made.config.log = Log([this](Severity /*severity*/, std::string_view line) { log += concat(line, '\n'); });
    if (adjust) adjust(made.config);
    return made;
  }
  [[nodiscard]] const MatchStatus& match() const { return match_status(runner); }
  [[nodiscard]] std::string field(std::string_view path) const {
    const std::vector<StateField> fields = runner.app_state();
    const auto found = std::ranges::find(fields, path, &StateField::path);
    return found != fields.end() ? found->value : "";
  }

  Heard heard;
  std::string log;
  Host host;
  ManualClock clock;
  Runner runner;
  double clock_speed = 1;
  Duration stalled{};  ///< It has no frame for this long.
};

inline void tap(Machine& machine, Key key) {
  machine.runner.inject(key_down(key));
  machine.runner.inject(key_up(key));
}

/// Machines on one MemoryNetwork, which have their frames in turn.
struct Party {
  static constexpr Duration frame_time = 16'666'667ns;

  Machine& host(MatchOptions options = {}, const Machine::Adjust& adjust = {}) {
    Machine& machine = machines.emplace_back(adjust, make_app);
    open_match(machine.runner, worsened(network.listen()), in_folder(std::move(options)));
    return machine;
  }
  Machine& join(MatchOptions options = {}, const Machine::Adjust& adjust = {}) {
    Machine& machine = machines.emplace_back(adjust, make_app);
    join_match(machine.runner, worsened(network.connect()), in_folder(std::move(options)));
    return machine;
  }

  void frame() {
    for (Machine& machine : machines) {
      machine.clock.advance(std::chrono::duration_cast<Duration>(frame_time * machine.clock_speed));
      machine.stalled = std::max(machine.stalled - frame_time, Duration::zero());
      if (machine.stalled == Duration::zero() && !machine.runner.finished()) machine.runner.frame();
    }
  }
  void play(Duration time) {
    for (; time > Duration::zero(); time -= frame_time) frame();
  }

  std::unique_ptr<Transport> worsened(std::unique_ptr<Transport> transport) {
    ++faults.seed;
    return with_faults(std::move(transport), faults);
  }
  [[nodiscard]] MatchOptions in_folder(MatchOptions options) const {
    options.desync_folder = desync_folder;
    return options;
  }

  MemoryNetwork network{};
  LinkFaults faults{};
  std::filesystem::path desync_folder{};
  AppFactory make_app{};
  std::list<Machine> machines{};
};

}  // namespace tactus::test
