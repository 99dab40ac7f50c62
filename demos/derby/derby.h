#pragma once

// The game as a player meets it: the flags, the cameras and the score on the screen.

#include "effects.h"
#include "menu.h"
#include "replay.h"

namespace derby {

class Derby : public Game {
 public:
  void configure(Config& config) override {
    Game::configure(config);
    config.title = "Tactus derby";
    config.flag("--play", skips_menu_, "Skips the menu");
    config.flag("--split", menu_.split, "Two play on this machine, and the menu is skipped");
  }

  void after_flags(Config& config) override {
    const bool networked = std::ranges::any_of(
        config.given_flags, [](const std::string& flag) { return flag == "--host" || flag == "--join"; });
    // Off the network a second seat is always kept, so that the menu can give it out.
    config.local_players = networked && !menu_.split ? 1 : 2;
    config.bindings = menu_.bindings();
    menu_.open = !networked && !skips_menu_ && !menu_.split;
  }

  void update(Frame& frame) override { menu_.update(frame); }

  void view(Frame& frame) override {
    effects_.play(frame, *this);
    const std::optional<View> replay = replay_.show(frame, *this);
    const std::vector<const Car*> own = own_cars(frame);
    const bool touring = menu_.open && !frame.runner.paused();
    const bool split = own.size() > 1 && !replay && !touring;

    frame.visuals.set_area({.size = {split ? 0.499f : 1, 1}});
    if (replay) {
      frame.visuals.set_view(*replay);
    } else if (touring || own.empty()) {
      const Vec3 eye = rotation_about(up, static_cast<float>(to_seconds(frame.runner.time())) / 12) * Vec3(14, 9, 24);
      frame.visuals.set_view(look_at(eye, frame.visuals.drawn(ball()).position * 0.6f, lens));
    } else {
      frame.visuals.set_lens(split ? half_lens : lens);
      frame.visuals.follow(chase(*own.front()));
    }
    if (split) {
      const ViewDef right{.area = {{0.501f, 0}, {0.499f, 1}}, .view = {.camera = half_lens}, .follow = chase(*own[1])};
      if (!frame.visuals.has_view(second_)) second_ = frame.visuals.add_view(right);
      frame.visuals.change_view(second_, right);
    } else {
      frame.visuals.remove_view(second_);
    }

    if (menu_.open) return menu_.show(frame, font_);
    show_score(frame);
    for (std::size_t i = 0; i < own.size() && !replay; ++i) {
      const std::string gauge(static_cast<std::size_t>(own[i]->fuel * 20), '|');
      write(frame, "Boost " + gauge, {0.02f + 0.5f * static_cast<float>(i), 0.97f}, 0.045f, color_of(own[i]->team),
            {0, 1});
      point_at_ball(frame, i == 0 ? frame.visuals.view() : frame.visuals.view_of(second_),
                    split ? i : std::optional<std::size_t>());
    }
  }

 private:
  static constexpr Camera lens{.fov = degrees(58)};
  static constexpr Camera half_lens{.fov = degrees(80)};

  static Follow chase(const Car& car) {
    return {.node = car.node,
            .offset = {0, 3.6f, 8},
            .aim = {0, 1.6f, -4},
            .lag = 0.09f,
            .turns = true,
            .level = true,
            .clearance = 0.5f};
  }

  [[nodiscard]] std::vector<const Car*> own_cars(const Frame& frame) const {
    const MatchStatus& match = match_status(frame.runner);
    std::vector<PlayerId> seats{PlayerId{0}, PlayerId{1}};
    if (match.active()) seats = match.own_players;
    std::vector<const Car*> own;
    for (const PlayerId seat : seats) {
      const auto number = static_cast<std::size_t>(seat);
      if (number < cars().size() && (own.empty() || menu_.split)) own.push_back(&cars()[number]);
    }
    return own;
  }

  void write(Frame& frame, const std::string& text, Vec2 place, float size, Vec3 color, Vec2 align = Vec2(0.5f)) const {
    frame.visuals.text({.text = text,
                        .font = font_,
                        .size = size * frame.visuals.window_size().y,
                        .color = {color, 1},
                        .outline = {0, 0, 0.02f, 0.9f},
                        .anchor = place,
                        .align = align});
  }

  void show_score(Frame& frame) const {
    for (const Team team : teams) {
      write(frame, concat(score(team)), {0.5f - 0.04f * side_of(team), 0.07f}, 0.1f, color_of(team));
    }
    write(frame, ":", {0.5f, 0.07f}, 0.08f, Vec3(1));
    const Duration elapsed = frame.runner.time() - stage_began();
    const Vec2 middle(0.5f, 0.28f);
    if (stage() == Stage::countdown)
      write(frame, concat((countdown_time - elapsed - 1ns) / 1s + 1), middle, 0.2f, Vec3(1));
    if (stage() == Stage::play && elapsed < 700ms) write(frame, "Go!", middle, 0.2f, Vec3(1));
    if (stage() == Stage::goal) write(frame, "Goal!", middle, 0.22f, color_of(scorer()));
    if (stage() == Stage::replay) write(frame, "Replay", {0.5f, 0.92f}, 0.06f, Vec3(1));
    if (stage() == Stage::result) write(frame, name_of(scorer()) + " wins", middle, 0.16f, color_of(scorer()));
  }

  /// Says on which side the ball is, while a view does not show it. `half` is the view's, on a split screen.
  void point_at_ball(Frame& frame, const View& view, std::optional<std::size_t> half) const {
    const Vec3 seen = inverse(view.pose).apply(frame.visuals.drawn(ball()).position);
    if (stage() != Stage::play || std::abs(seen.x) < -seen.z * (half ? 0.75f : 1)) return;
    const float edge = seen.x < 0 ? 0 : 1;
    const float across = half ? (static_cast<float>(*half) + edge) / 2 : edge;
    write(frame, seen.x < 0 ? " < ball" : "ball > ", {across, 0.5f}, 0.045f, Vec3(1), {edge, 0.5f});
  }

  Font font_ = load_font(asset_path("derby.ttf"));
  Menu menu_;
  Effects effects_;
  Replay replay_;
  ViewId second_;
  bool skips_menu_ = false;
};

}  // namespace derby
