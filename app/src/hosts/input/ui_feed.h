#pragma once

#include <tactus/scene/input.h>

#include <bitset>
#include <string>

namespace tactus {

/// Tells Dear ImGui of the input of a host that has no backend of its own there. Its context must be current.
class UiFeed {
 public:
  /// A key or a mouse button.
  void set(Key key, bool down);
  void move(Vec2 point) { cursor_ = point; }
  static void turn_wheel(Vec2 notches);
  static void type(const std::string& text);
  void lose_focus() { held_.reset(); }
  [[nodiscard]] bool held(Key key) const { return held_[static_cast<std::size_t>(key)]; }

  /// Just before a frame of the interface.
  void hand_over();

 private:
  using Keys = std::bitset<static_cast<std::size_t>(Key::pad_a)>;

  Keys held_;
  Keys pressed_;  // Since the last frame, so that a tap that is shorter than one is seen.
  Vec2 cursor_{-1e30f};
};

}  // namespace tactus
