#pragma once

// The game as a player meets it: the flags, and a camera for each who plays on this machine.

#include "menu.h"
#include "replay.h"
#include "sounds.h"

namespace derby {

class Derby : public Game {
 public:
  void configure(Config& config) override {
    Game::configure(config);
    config.title = "Tactus derby";
    config.flag("--play", skips_menu_, "Skips the menu");
  }

  void after_flags(Config& config) override {
    const bool networked = std::ranges::any_of(
        config.given_flags, [](const std::string& flag) { return flag == "--host" || flag == "--join"; });
    const auto given = std::ranges::find(config.given_flags, "--local-players") != config.given_flags.end();
    menu_.players = given ? config.local_players : 1;
    menu_.open = !networked && !skips_menu_ && !given && config.replay.empty() && config.load.empty();
    config.bindings = menu_.bindings(menu_.players > 1);
    // Off the network a second seat is always kept, so that the menu can give it out.
    if (!networked) config.local_players = std::max(config.local_players, 2);
  }

  void update(Frame& frame) override { menu_.update(frame, own_cars(frame).size() > 1); }

  void view(Frame& frame) override {
    sounds_.play(frame, *this);
    const Vec3 ball_at = frame.visuals.drawn(ball()).position;
    std::optional<View> shot = replay_.show(frame, *this);
    std::vector<const Car*> own = own_cars(frame);
    if (!shot && (own.empty() || (menu_.open && !menu_.begun))) {
      const Quat tour = rotation_about(up, static_cast<float>(to_seconds(frame.runner.time())) / 12);
      shot = look_at(tour * Vec3(14, 9, 24), ball_at * 0.6f, {.fov = degrees(58)});
    }
    if (shot) {
      own.clear();
      frame.visuals.set_area({});
      frame.visuals.set_view(*shot);
    }
    for (std::size_t i = std::max<std::size_t>(own.size(), 1); i < views_.size(); ++i)
      frame.visuals.remove_view(views_.at(i));
    for (std::size_t i = 0; i < own.size(); ++i) {
      const ViewArea area = area_of(i, own.size());
      const View view = chase(frame.visuals, i, *own[i], area);
      if (!menu_.open) hud_.show_driver(frame, *own[i], area, view, ball_at);
    }
    menu_.open ? menu_.show(frame, hud_) : hud_.show_score(frame, *this);
  }

 private:
  [[nodiscard]] std::vector<const Car*> own_cars(const Frame& frame) const {
    const MatchStatus& match = match_status(frame.runner);
    std::vector<const Car*> own;
    for (std::size_t seat = 0; seat < cars().size(); ++seat) {
      // A second gamepad may drop in, and a save or a recording may have had more players.
      const bool local = std::cmp_less(seat, cars()[seat].taken ? frame.runner.config().local_players : menu_.players);
      const bool here = match.active() ? std::ranges::count(match.own_players, static_cast<PlayerId>(seat)) > 0 : local;
      if (here) own.push_back(&cars()[seat]);
    }
    return own;
  }

  /// The whole window, its halves or its quarters.
  static ViewArea area_of(std::size_t place, std::size_t count) {
    const Vec2 size(count > 1 ? 0.5f : 1, count > 2 ? 0.5f : 1);
    return {Vec2(place % 2, place > 1) * 0.501f, size - (1.0f - size) * 0.002f};
  }

  View chase(Visuals& visuals, std::size_t place, const Car& car, const ViewArea& area) {
    const Camera lens{.fov = degrees(area.size.x < area.size.y ? 80 : 58)};
    const Follow behind{.node = car.node,
                        .offset = {0, 3.6f, 8},
                        .aim = {0, 1.8f, -4},
                        .lag = 0.09f,
                        .turns = true,
                        .level = true,
                        .clearance = 0.5f};
    if (place == 0) {
      visuals.set_area(area);
      visuals.set_lens(lens);
      visuals.follow(behind);
      return visuals.view();
    }
    ViewId& view = views_.at(place);
    if (!visuals.has_view(view)) view = visuals.add_view({});
    visuals.change_view(view, {.area = area, .view = {.camera = lens}, .follow = behind});
    return visuals.view_of(view);
  }

  Hud hud_;
  Menu menu_;
  Sounds sounds_;
  Replay replay_;
  std::array<ViewId, 4> views_{};  // By place. The first is the main view, which has no id.
  bool skips_menu_ = false;
};

}  // namespace derby
