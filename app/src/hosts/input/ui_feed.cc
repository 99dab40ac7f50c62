#include "app/src/hosts/input/ui_feed.h"

#include <imgui.h>

#include <utility>

namespace tactus {
namespace {

// Those that panels and text fields use.
constexpr auto ui_keys = std::to_array<std::pair<Key, ImGuiKey>>({{Key::tab, ImGuiKey_Tab},
                                                                  {Key::left, ImGuiKey_LeftArrow},
                                                                  {Key::right, ImGuiKey_RightArrow},
                                                                  {Key::up, ImGuiKey_UpArrow},
                                                                  {Key::down, ImGuiKey_DownArrow},
                                                                  {Key::page_up, ImGuiKey_PageUp},
                                                                  {Key::page_down, ImGuiKey_PageDown},
                                                                  {Key::home, ImGuiKey_Home},
                                                                  {Key::end, ImGuiKey_End},
                                                                  {Key::insert, ImGuiKey_Insert},
                                                                  {Key::del, ImGuiKey_Delete},
                                                                  {Key::backspace, ImGuiKey_Backspace},
                                                                  {Key::space, ImGuiKey_Space},
                                                                  {Key::enter, ImGuiKey_Enter},
                                                                  {Key::escape, ImGuiKey_Escape},
                                                                  {Key::a, ImGuiKey_A},
                                                                  {Key::c, ImGuiKey_C},
                                                                  {Key::v, ImGuiKey_V},
                                                                  {Key::x, ImGuiKey_X},
                                                                  {Key::y, ImGuiKey_Y},
                                                                  {Key::z, ImGuiKey_Z}});

}  // namespace

void UiFeed::set(Key key, bool down) {
  held_[static_cast<std::size_t>(key)] = down;
  if (down) pressed_[static_cast<std::size_t>(key)] = true;
}

void UiFeed::turn_wheel(Vec2 notches) {
#if IMGUI_VERSION_NUM >= 18700
  ImGui::GetIO().AddMouseWheelEvent(notches.x, notches.y);
#else
  ImGui::GetIO().MouseWheelH += notches.x;
  ImGui::GetIO().MouseWheel += notches.y;
#endif
}

void UiFeed::type(const std::string& text) { ImGui::GetIO().AddInputCharactersUTF8(text.c_str()); }

void UiFeed::hand_over() {
  ImGuiIO& io = ImGui::GetIO();
  const Keys keys = held_ | std::exchange(pressed_, {});
  const auto down = [&](Key key, int after = 0) { return keys[static_cast<std::size_t>(key) + after]; };
  const bool control = down(Key::left_control) || down(Key::right_control);
  const bool shift = down(Key::left_shift) || down(Key::right_shift);
  const bool alt = down(Key::left_alt) || down(Key::right_alt);
#if IMGUI_VERSION_NUM >= 18900
  io.AddMousePosEvent(cursor_.x, cursor_.y);
  for (int button = 0; button < ImGuiMouseButton_COUNT; ++button)
    io.AddMouseButtonEvent(button, down(Key::mouse_left, button));
  io.AddKeyEvent(ImGuiMod_Ctrl, control);
  io.AddKeyEvent(ImGuiMod_Shift, shift);
  io.AddKeyEvent(ImGuiMod_Alt, alt);
  for (const auto& [key, theirs] : ui_keys) io.AddKeyEvent(theirs, down(key));
#else
  io.MousePos = {cursor_.x, cursor_.y};
  for (int button = 0; button < ImGuiMouseButton_COUNT; ++button) io.MouseDown[button] = down(Key::mouse_left, button);
  io.KeyCtrl = control;
  io.KeyShift = shift;
  io.KeyAlt = alt;
  for (const auto& [key, theirs] : ui_keys) io.KeyMap[theirs] = static_cast<int>(key);
  for (int key = 0; key <= static_cast<int>(Key::menu); ++key) io.KeysDown[key] = keys[key];
#endif
}

}  // namespace tactus
