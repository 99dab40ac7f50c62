#pragma once

// The rules: all of derby that steps. It is the same alone, on a split screen and over the network.

#include "props.h"
#include "sparks.h"

namespace derby {

enum class Stage : std::uint8_t { countdown, play, goal, replay, result };

/// What the menu posts.
struct NewGame {
  static constexpr std::string_view event_name = "new game";
};

/// A cue. A rollback that moves it by under a metre does not sound it again.
struct Noise {
  static constexpr std::string_view event_name = "noise";
  enum class Of : std::uint8_t { kick, crash, splash, count, start, goal };

  Of what = Of::kick;
  Vec3 at{0};
  int strength = 4;  ///< From 1 to 4.

  void state(State& state) {
    state("what", what);
    state("at", at);
    state("strength", strength);
  }
};

class Game : public App {
 public:
  static constexpr float ball_radius = 1.4f;
  static constexpr int goals_to_win = 5;
  static constexpr Duration countdown_time = 3s;
  static constexpr Duration cheering_time = 2s;
  static constexpr Duration replay_time = 4s;

  void configure(Config& config) override {
    config.name = "Derby";
    config.physics.gravity = {0, -13, 0};
  }

  void setup(Scene& scene) override {
    add_arena(scene);
    props_.add(scene);
    const BodyDef lively{.surface = {.friction = 0.4f, .rolling_friction = 0.03f, .restitution = 0.55f},
                         .linear_damping = 0.2f};
    const Texture panels{load_image(asset_path("ball.png"))};
    ball_ = scene.add({.name = "ball",
                       .mesh = sphere(ball_radius),
                       .material = material({.color = Vec3(1), .roughness = 0.3f, .color_texture = panels}),
                       .body = dynamic_body(150, lively),
                       .tag = Kind::ball});
    seat(scene, PlayerId{});
    begin(scene, Stage::countdown);
  }

  void event(Event& event) override {
    if (!event.is<NewGame>()) return;
    score_ = {};
    for (Car& car : cars_) car.taken = false;
    begin(event.scene, Stage::countdown);
  }

  void step(Step& step) override {
    std::array<Controls, most_players> wishes{};
    for (const Player& player : step.players) {
      Car& car = seat(step.scene, player.id);
      const Controls& wish = wishes.at(static_cast<std::size_t>(player.id)) = controls_of(player.input);
      car.taken = !player.left && (car.taken || wish != Controls{});
    }
    const bool held = stage_ == Stage::countdown || stage_ == Stage::replay;
    for (std::size_t i = 0; i < cars_.size(); ++i) {
      Car& car = cars_[i];
      if (!car.taken && stage_ == Stage::play) wishes.at(i) = car.bot(step, step.scene.body(ball_));
      car.drive(step, held ? Controls{} : wishes.at(i));
    }
    props_.step(step.scene);
  }

  void after_step(Step& step) override {
    show_blows(step);
    for (const Car& car : cars_) leave_trails(step, car);
    referee(step);

    std::vector<NodeId> bodies = props_.bodies(step.scene);
    bodies.push_back(ball_);
    for (const Car& car : cars_) bodies.push_back(car.node);
    for (const NodeId node : bodies) {
      const Vec3 at = step.scene.body(node).center_of_mass();
      if (!is_in_arena(at)) step.check(false, "nothing leaves the arena, but ", step.scene.name(node), " is at ", at);
    }
  }

  void improvise(Improvisation& improvisation) override {
    if (improvisation.random.chance(0.005f)) improvisation.post(NewGame{});
  }

  void state(State& state) override {
    state("cars", cars_);
    state("score", score_);
    state("scorer", scorer_);
    state("stage", stage_);
    state("began", began_);
  }

  [[nodiscard]] NodeId ball() const { return ball_; }
  [[nodiscard]] std::span<const Car> cars() const { return cars_; }
  [[nodiscard]] int score(Team team) const { return score_.at(static_cast<std::size_t>(team)); }
  [[nodiscard]] Team scorer() const { return scorer_; }
  [[nodiscard]] Stage stage() const { return stage_; }
  [[nodiscard]] Duration stage_began() const { return began_; }

 private:
  /// Cars come in pairs, so that the teams are even.
  Car& seat(Scene& scene, PlayerId player) {
    const auto number = static_cast<std::size_t>(player);
    while (cars_.size() <= (number | 1U)) cars_.emplace_back(scene, cars_.size());
    return cars_[number];
  }

  static void show_blows(Step& step) {
    const auto sound = [&](Noise::Of what, Vec3 at, float speed) {
      step.cue(Noise{what, glm::round(at), std::clamp(static_cast<int>(speed / 4), 1, 4)});
    };
    for (const Contact& contact : step.contacts) {
      if (contact.phase != Phase::begin || contact.approach_speed < 3) continue;
      sound(contact.involves(Kind::ball) ? Noise::Of::kick : Noise::Of::crash, contact.point, contact.approach_speed);
      if (contact.involves(Kind::car) && contact.approach_speed > 7)
        strike_sparks(step.scene, contact.point, contact.approach_speed);
    }
    for (const TriggerEvent& entry : step.triggers) {
      if (entry.phase != Phase::begin || !step.scene.contains(entry.other.node)) continue;
      const Body body = step.scene.body(entry.other.node);
      const float speed = glm::length(body.linear_velocity());
      if (speed < 3) continue;
      sound(Noise::Of::splash, body.center_of_mass(), speed);
      splash(step.scene, body.center_of_mass() * Vec3(1, 0, 1), speed);
    }
  }

  void begin(Scene& scene, Stage stage) {
    stage_ = stage;
    began_ = scene.now();
    if (stage != Stage::countdown && stage != Stage::replay) return;
    // While the frames replay a goal from what they saw, the real things wait unseen.
    scene.teleport(ball_, up * ball_radius + scene.random().in_box({-1.5f, 0, -1.5f}, {1.5f, 0, 1.5f}), no_rotation);
    scene.body(ball_).set_linear_velocity(Vec3(0));
    scene.body(ball_).set_angular_velocity(Vec3(0));
    scene.set_visible(ball_, stage != Stage::replay);
    for (Car& car : cars_) {
      car.line_up(scene);
      scene.set_visible(car.node, stage != Stage::replay);
    }
    if (stage == Stage::countdown) props_.put_back(scene);
  }

  void referee(Step& step) {
    const Duration elapsed = step.time - began_;
    const Vec3 ball = step.scene.position(ball_);
    if (stage_ == Stage::countdown && elapsed >= countdown_time) {
      step.cue(Noise{Noise::Of::start});
      begin(step.scene, Stage::play);
    } else if (stage_ == Stage::countdown && elapsed % 1s < from_seconds(step.dt)) {
      step.cue(Noise{Noise::Of::count});
    } else if (stage_ == Stage::play && std::abs(ball.z) > goal_line + ball_radius) {
      scorer_ = ball.z < 0 ? Team::blue : Team::orange;
      ++score_.at(static_cast<std::size_t>(scorer_));
      step.scene.blast({.center = ball, .radius = 22, .impulse = 16 * Car::mass, .max_speed = 14, .lift = 4});
      step.cue(Noise{Noise::Of::goal});
      light_fireworks(step.scene, ball, scorer_);
      props_.play(step.scene, "cheer");
      begin(step.scene, Stage::goal);
    } else if (stage_ == Stage::goal && elapsed >= cheering_time) {
      begin(step.scene, Stage::replay);
    } else if (stage_ == Stage::replay && elapsed >= replay_time) {
      begin(step.scene, Stage::countdown);
      if (score(scorer_) >= goals_to_win) begin(step.scene, Stage::result);
    } else if (stage_ == Stage::result && elapsed >= 6s) {
      score_ = {};
      begin(step.scene, Stage::countdown);
    }
  }

  NodeId ball_;
  Props props_;
  std::vector<Car> cars_;  // By seat.
  std::array<int, 2> score_{};
  Team scorer_ = Team::blue;
  Stage stage_ = Stage::countdown;
  Duration began_{};
};

}  // namespace derby
