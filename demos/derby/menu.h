#pragma once

// The menu, and the controls that it lets a player change.

#include <functional>

#include "hud.h"

namespace derby {

/// One player's keys, in the order that the menu lists them.
using Keys = std::array<Key, 7>;

inline std::vector<Binding> bindings_for(const std::array<Keys, 2>& players, bool split) {
  std::vector<Binding> all;
  for (const Pad set : {Pad::first, Pad::second}) {
    const Keys& keys = players.at(static_cast<std::size_t>(set));
    const Pad player = split ? set : Pad::first;
    all.insert(all.end(), {{throttle, keys[0], 1, player},
                           {throttle, keys[1], -1, player},
                           {steer, keys[2], -1, player},
                           {steer, keys[3], 1, player},
                           {boost, keys[4], 1, player},
                           {jump, keys[5], 1, player},
                           {drift, keys[6], 1, player}});
  }
  all.insert(all.end(), {{throttle, PadAxis::right_trigger},
                         {throttle, PadAxis::left_trigger, -1},
                         {steer, PadAxis::left_x},
                         {boost, Key::pad_b},
                         {jump, Key::pad_a},
                         {drift, Key::pad_x}});
  return all;
}

class Menu {
 public:
  [[nodiscard]] std::vector<Binding> bindings(bool split) const { return bindings_for(keys_, split); }

  /// Call it from `update`. Until the first game the bots play on behind it; after that it pauses.
  void update(Frame& frame, bool split) {
    const auto pressed = [&](Key key, Key button) { return frame.input.pressed(key) || frame.input.pressed(button); };
    // Bindings outlive a restart and a load, and the menu does not.
    const std::vector<Binding>& bound = frame.runner.bindings();
    for (std::size_t i = 0; i < 14; ++i) keys_.at(i / 7).at(i % 7) = std::get<Key>(bound.at(i).control);
    if (open) frame.withhold_input();
    if (waiting_) {
      const std::optional<Key> key = frame.input.any_pressed();
      if (key && key != Key::escape) rebind(*key);
      waiting_ = !key;
    } else if (pressed(Key::escape, Key::pad_start)) {
      set_open(frame, !open);
    } else if (open) {
      const std::vector<Item> all = items(frame);
      if (pressed(Key::down, Key::pad_down)) chosen_ = (chosen_ + 1) % all.size();
      if (pressed(Key::up, Key::pad_up)) chosen_ = (chosen_ + all.size() - 1) % all.size();
      const float row = (frame.input.cursor().y / frame.visuals.window_size().y - top) / spacing;
      const bool pointed = row >= 0 && row < static_cast<float>(all.size());
      if (pointed && frame.input.motion() != Vec2(0)) chosen_ = static_cast<std::size_t>(row);
      if (pressed(Key::enter, Key::pad_a) || (pointed && frame.input.pressed(Key::mouse_left))) all[chosen_].choose();
    }
    if (bound != bindings(split)) frame.runner.set_bindings(bindings(split));
  }

  void show(Frame& frame, const Hud& hud) {
    hud.write(frame, "Derby", {0.5f, 0.19f}, 0.2f, Vec3(1));
    const std::vector<Item> all = items(frame);
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Vec2 place(0.5f, top + spacing * (static_cast<float>(i) + 0.5f));
      hud.write(frame, all[i].label, place, i == chosen_ ? 0.062f : 0.05f, i == chosen_ ? rgb(0xffd23e) : Vec3(0.9f));
    }
  }

  bool open = true;
  bool begun = false;  ///< Whether it has ever been left.
  int players = 1;     ///< On this machine.

 private:
  struct Item {
    std::string label;
    std::function<void()> choose;
  };

  static constexpr float top = 0.34f;
  static constexpr float spacing = 0.075f;

  std::vector<Item> items(Frame& frame) {
    const auto go_to = [this](std::optional<std::size_t> page) { return [this, page] { page_ = page, chosen_ = 0; }; };
    std::vector<Item> all;
    if (page_) {
      for (const char* name : {"Forward", "Back", "Left", "Right", "Boost", "Jump", "Drift"}) {
        const bool asked = waiting_ && all.size() == chosen_;
        std::string key(asked ? "press a key" : key_name(keys_.at(*page_).at(all.size())));
        std::ranges::replace(key, '_', ' ');
        all.push_back({concat(name, ": ", key), [this] { waiting_ = true; }});
      }
      all.push_back({"Done", go_to({})});
      return all;
    }
    const auto play = [this, &frame](int count) {
      players = count;
      frame.post(NewGame{});
      set_open(frame, false);
    };
    if (begun) all.push_back({"Resume", [this, &frame] { set_open(frame, false); }});
    if (!match_status(frame.runner).active()) {
      all.push_back({"One player", [play] { play(1); }});
      if (frame.runner.config().local_players > 1) all.push_back({"Two players", [play] { play(2); }});
    }
    all.push_back({"First keys", go_to(0)});
    all.push_back({"Second keys", go_to(1)});
    const bool music = frame.audio.volume(SoundGroup::music) > 0;
    all.push_back({music ? "Music: on" : "Music: off",
                   [&frame, music] { frame.audio.set_volume(SoundGroup::music, music ? 0 : 1); }});
    all.push_back({"Quit", [&frame] { frame.runner.quit(); }});
    chosen_ = std::min(chosen_, all.size() - 1);
    return all;
  }

  void set_open(Frame& frame, bool on) {
    open = on;
    begun = true;
    page_.reset();
    chosen_ = 0;
    if (match_status(frame.runner).active()) return;  // A match waits for nobody.
    on ? frame.runner.pause() : frame.runner.resume();
  }

  /// A key that is in use changes places with the old one, so that nothing is left without.
  void rebind(Key key) {
    Key& old = keys_.at(page_.value_or(0)).at(chosen_);
    for (Keys& keys : keys_) std::ranges::replace(keys, key, Key(old));
    old = key;
  }

  std::array<Keys, 2> keys_{{{Key::w, Key::s, Key::a, Key::d, Key::left_shift, Key::space, Key::c},
                             {Key::up, Key::down, Key::left, Key::right, Key::right_shift, Key::enter, Key::slash}}};
  std::optional<std::size_t> page_;  // Whose keys are listed.
  std::size_t chosen_ = 0;
  bool waiting_ = false;
};

}  // namespace derby
