#pragma once

// What is written over the picture.

#include "game.h"

namespace derby {

class Hud {
 public:
  /// `place` and `size` are in shares of the window.
  void write(Frame& frame, const std::string& text, Vec2 place, float size, Vec3 color, Vec2 align = Vec2(0.5f)) const {
    const Vec2 window = frame.visuals.window_size();
    frame.visuals.text({.text = text,
                        .font = font_,
                        .size = size * std::min(window.y, window.x * 9 / 16),
                        .color = {color, 1},
                        .outline = {0, 0, 0.02f, 0.9f},
                        .anchor = place,
                        .align = align});
  }

  void show_score(Frame& frame, const Game& game) const {
    for (const Team team : teams) {
      write(frame, concat(game.score(team)), {0.5f - 0.04f * side_of(team), 0.07f}, 0.1f, color_of(team));
    }
    write(frame, ":", {0.5f, 0.07f}, 0.08f, white);
    const auto announce = [&](const std::string& text, Vec3 color) { write(frame, text, {0.5f, 0.28f}, 0.18f, color); };
    const Duration elapsed = frame.runner.time() - game.stage_began();
    switch (game.stage()) {
      case Stage::countdown: return announce(concat((Game::countdown_time - elapsed - 1ns) / 1s + 1), white);
      case Stage::play: return announce(elapsed < 700ms ? "Go!" : "", white);
      case Stage::goal: return announce("Goal!", color_of(game.scorer()));
      case Stage::replay: return write(frame, "Replay", {0.5f, 0.92f}, 0.06f, white);
      case Stage::result: return announce(name_of(game.scorer()) + " wins", color_of(game.scorer()));
    }
  }

  /// A driver's fuel, and which way the ball is while its view does not show that.
  void show_driver(Frame& frame, const Car& car, const ViewArea& area, const View& view, Vec3 ball) const {
    const std::string gauge(static_cast<std::size_t>(car.fuel * 20), '|');
    write(frame, " Boost " + gauge, area.corner + area.size * Vec2(0, 0.98f), 0.045f, color_of(car.team), {0, 1});
    const Vec2 size = area.size * frame.visuals.window_size();
    const float across = view.project(ball, size).value_or(-size).x;
    if (across >= 0 && across <= size.x) return;
    const Vec2 edge(inverse(view.pose).apply(ball).x < 0 ? 0 : 1, 0.5f);
    write(frame, edge.x == 0 ? " < ball" : "ball > ", area.corner + area.size * edge, 0.045f, white, edge);
  }

 private:
  static constexpr Vec3 white{1};

  Font font_ = load_font(asset_path("derby.ttf"));
};

}  // namespace derby
