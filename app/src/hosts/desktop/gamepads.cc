#include "app/src/hosts/desktop/gamepads.h"

#include <tactus/app/app.h>

#include <algorithm>
#include <cstdlib>

#include "app/src/hosts/desktop/glfw_window.h"
#include "core/internal/files.h"

namespace tactus {

Gamepads::Gamepads(Log log) : log_(std::move(log)) {
  const std::filesystem::path table = asset_path("gamecontrollerdb.txt");
  if (std::error_code missing; std::filesystem::exists(table, missing)) {
    glfwUpdateGamepadMappings(read_file(table, {.max_bytes = 16U << 20U, .context = table.string()}).c_str());
  }
  // Steam and the tools that make mappings set this.
  if (const char* own = std::getenv("SDL_GAMECONTROLLERCONFIG")) glfwUpdateGamepadMappings(own);
}

std::array<PadState, 4> Gamepads::read() {
  static_assert(std::tuple_size_v<decltype(joysticks_)> == GLFW_JOYSTICK_LAST + 1);
  std::array<PadState, 4> pads{};
  for (int id = GLFW_JOYSTICK_1; id <= GLFW_JOYSTICK_LAST; ++id) {
    Joystick& joystick = joysticks_[id];
    // Another may have taken its place while nothing was read.
    const char* guid = glfwGetJoystickGUID(id);
    if (joystick.guid != (guid != nullptr ? guid : "")) joystick = {.guid = guid != nullptr ? guid : ""};
    if (guid == nullptr) continue;
    // Again and again, since a trigger may be held at first.
    if (glfwJoystickIsGamepad(id) != GLFW_TRUE) guess_layout(id);
    GLFWgamepadstate raw;
    if (glfwGetGamepadState(id, &raw) != GLFW_TRUE) continue;
    if (!joystick.pad) joystick.pad = free_pad();
    if (!joystick.pad) continue;
    PadState& state = pads[static_cast<std::size_t>(*joystick.pad)];
    for (std::size_t i = 0; i < state.buttons.size(); ++i) state.buttons[i] = raw.buttons[i] == GLFW_PRESS;
    std::ranges::copy(raw.axes, state.axes.begin());
    joystick.triggers.settle(state);
  }
  return pads;
}

void Gamepads::guess_layout(int id) {
  int buttons = 0, axis_count = 0, hats = 0;
  glfwGetJoystickButtons(id, &buttons);
  glfwGetJoystickHats(id, &hats);
  const float* axes = glfwGetJoystickAxes(id, &axis_count);
  const char* guid = glfwGetJoystickGUID(id);
  const char* name = glfwGetJoystickName(id);
  if (guid == nullptr || name == nullptr) return;  // It has been unplugged meanwhile.
  // GLFW counts each hat as four more buttons.
  [[maybe_unused]] const auto layout =
      guess_pad_layout(buttons - 4 * hats, {axes, static_cast<std::size_t>(axis_count)}, hats);
#ifdef __linux__
  if (layout) glfwUpdateGamepadMappings(concat(guid, ",guessed,", *layout).c_str());
#endif
  if (std::exchange(joysticks_[id].warned, true) && glfwJoystickIsGamepad(id) != GLFW_TRUE) return;
  log_.warn(concat("the controller ", in_quotes(name), " (", guid, ") is not in GLFW's table, so ",
                   glfwJoystickIsGamepad(id) == GLFW_TRUE ? "its layout is guessed" : "it is not used",
                   "; SDL_GAMECONTROLLERCONFIG can give it a mapping"));
}

std::optional<Pad> Gamepads::free_pad() const {
  for (const Pad pad : {Pad::first, Pad::second, Pad::third, Pad::fourth}) {
    if (std::ranges::none_of(joysticks_, [&](const Joystick& joystick) { return joystick.pad == pad; })) return pad;
  }
  return std::nullopt;
}

}  // namespace tactus
