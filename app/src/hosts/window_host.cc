#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <tactus/core/error.h>
#include <tactus/runner/runner.h>
#include <tactus/scene/scene.h>
#include <tactus/scene/visuals.h>

#include <thread>

#include "app/src/hosts/canvas_host.h"
#include "app/src/hosts/flight_input.h"
#include "app/src/hosts/frame_limiter.h"
#include "app/src/hosts/input_router.h"
#include "scene/internal/presentation.h"

namespace tactus {
namespace {

static_assert(static_cast<int>(Key::space) == GLFW_KEY_SPACE && static_cast<int>(Key::menu) == GLFW_KEY_MENU,
              "keys have GLFW's numbers");

using WindowHandle = std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)>;

std::string glfw_error() {
  const char* text = nullptr;
  glfwGetError(&text);
  return text != nullptr ? text : "no reason given";
}

WindowHandle create_window(const Config& config) {
  // GLFW is never terminated, since that would close every window in the process.
  if (glfwInit() != GLFW_TRUE) fail("there is no display (", glfw_error(), "). Use --headless to run without one");
  glfwDefaultWindowHints();
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, config.debug_tools.value_or(false) ? GLFW_TRUE : GLFW_FALSE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  // The renderer has depth of its own, and a compositor would let the desktop show through alpha.
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_ALPHA_BITS, 0);
  WindowHandle window(glfwCreateWindow(config.size.width, config.size.height, config.title.c_str(), nullptr, nullptr),
                      glfwDestroyWindow);
  if (!window) {
    fail("cannot open a window with OpenGL 3.3 (", glfw_error(),
         "). Install a graphics driver (on Debian, libgl1-mesa-dri), or use --headless");
  }
  glfwMakeContextCurrent(window.get());
  glfwSwapInterval(1);
  return window;
}

Viewport viewport_of(GLFWwindow* window) {
  glm::ivec2 points;
  glm::ivec2 pixels;
  glfwGetWindowSize(window, &points.x, &points.y);
  glfwGetFramebufferSize(window, &pixels.x, &pixels.y);
  return {points, glfwGetWindowAttrib(window, GLFW_ICONIFIED) == GLFW_TRUE ? glm::ivec2(0) : pixels};
}

/// A dense screen has more pixels than points on Wayland, and on X11 as many, with a scale to apply oneself.
UiScale ui_scale_of(GLFWwindow* window) {
  const Viewport size = viewport_of(window);
  const float density = size.pixels.x > 0 && size.window.x > 0 ? size.pixels.x / size.window.x : 1;
  float content = 1;
  glfwGetWindowContentScale(window, &content, nullptr);
  return {.points = std::max(content / density, 1.0f), .density = density};
}

/// The window may be on any monitor, and vsync slows it to that one's rate.
int fastest_refresh_rate() {
  int fastest = 60;
  int count = 0;
  GLFWmonitor* const* monitors = glfwGetMonitors(&count);
  for (int i = 0; i < count; ++i) {
    if (const GLFWvidmode* mode = glfwGetVideoMode(monitors[i])) fastest = std::max(fastest, mode->refreshRate);
  }
  return fastest;
}

PadState read_pad(int joystick) {
  PadState state;
  GLFWgamepadstate raw;
  if (glfwGetGamepadState(joystick, &raw) != GLFW_TRUE) return state;
  for (std::size_t i = 0; i < state.buttons.size(); ++i) state.buttons[i] = raw.buttons[i] == GLFW_PRESS;
  for (std::size_t i = 0; i < state.axes.size(); ++i) {
    state.axes[i] = i >= GLFW_GAMEPAD_AXIS_LEFT_TRIGGER ? (raw.axes[i] + 1) / 2 : raw.axes[i];
  }
  return state;
}

class WindowHost final : public CanvasHost {
 public:
  explicit WindowHost(const Config& config)
      : window_(create_window(config)),
        canvas_(glfwGetProcAddress, Output::window, config, ui_scale_of(window_.get())),
        limiter_(fastest_refresh_rate()),
        viewport_(viewport_of(window_.get())) {
    // Its own callbacks would go to whichever context is current, which with two windows may be the other's.
    ImGui_ImplGlfw_InitForOpenGL(window_.get(), false);
    listen();
    pad_joysticks_.fill(no_joystick);
    glm::dvec2 cursor;
    glfwGetCursorPos(window_.get(), &cursor.x, &cursor.y);
    on_cursor(cursor);
  }

  ~WindowHost() override {
    make_current();
    ImGui_ImplGlfw_Shutdown();
    glfwSetWindowUserPointer(window_.get(), nullptr);
  }

  void poll(Runner& runner, std::vector<InputEvent>& events) override {
    Presentation& presentation = Debugger(runner).presentation();
    debug_tools_ = has_debug_tools(runner);
    flying_ = presentation.has_free_camera();
    set_captured(runner.scene().visuals().cursor_captured() && !overlay().needs_cursor(runner) && !flying_);
    flight_.begin_frame();
    release_taps();
    glfwPollEvents();
    if (!runner.history().empty()) presentation.steer_free_camera(flight_.input(), runner.history().back().host_time);
    viewport_ = viewport_of(window_.get());
    if (focused_) poll_pads();
    router_.drain(events);
    // Nothing may throw through GLFW's callbacks, so these waited.
    for (const DebugKey key : debug_keys_) overlay().obey(runner, key);
    debug_keys_.clear();
    if (glfwWindowShouldClose(window_.get()) == GLFW_TRUE) runner.quit();
  }

  void present() override {
    if (draws()) glfwSwapBuffers(window_.get());
    std::this_thread::sleep_for(limiter_.wait(SystemClock().now()));
  }

  void resize(PixelSize size) override {
    glfwSetWindowSize(window_.get(), std::max(size.width, 1), std::max(size.height, 1));
  }

  [[nodiscard]] std::optional<Vec2> position() const override {
    glm::ivec2 place;
    glfwGetError(nullptr);
    glfwGetWindowPos(window_.get(), &place.x, &place.y);
    return glfwGetError(nullptr) == GLFW_NO_ERROR ? std::optional(Vec2(place)) : std::nullopt;
  }
  void move_to(Vec2 position) override {
    glfwSetWindowPos(window_.get(), static_cast<int>(position.x), static_cast<int>(position.y));
  }
  void set_visible(bool visible) override { (visible ? glfwShowWindow : glfwHideWindow)(window_.get()); }

  [[nodiscard]] Viewport viewport() const override { return viewport_; }
  [[nodiscard]] bool interactive() const override { return true; }

 private:
  static constexpr int no_joystick = -1;

  Canvas& canvas() override {
    make_current();
    return canvas_;
  }
  void feed_ui(const Runner& /*runner*/) override { ImGui_ImplGlfw_NewFrame(); }
  [[nodiscard]] bool draws_every_frame() const override { return true; }

  void make_current() {
    if (glfwGetCurrentContext() != window_.get()) glfwMakeContextCurrent(window_.get());
    canvas_.ui.make_current();
  }

  /// A GLFW callback that calls `Handler` on the window's host, with its Dear ImGui context current.
  template <auto Handler, class... Arguments>
  static void forward(GLFWwindow* window, Arguments... arguments) {
    if (auto* host = static_cast<WindowHost*>(glfwGetWindowUserPointer(window))) {
      host->canvas_.ui.make_current();
      (host->*Handler)(arguments...);
    }
  }

  void listen() {
    GLFWwindow* window = window_.get();
    glfwSetWindowUserPointer(window, this);
    glfwSetKeyCallback(window, forward<&WindowHost::on_key>);
    glfwSetCharCallback(window, forward<&WindowHost::on_letter>);
    glfwSetMouseButtonCallback(window, forward<&WindowHost::on_button>);
    glfwSetCursorPosCallback(window, forward<&WindowHost::on_move>);
    glfwSetCursorEnterCallback(window, forward<&WindowHost::on_enter>);
    glfwSetScrollCallback(window, forward<&WindowHost::on_wheel>);
    glfwSetWindowFocusCallback(window, forward<&WindowHost::on_focus>);
  }

  void on_key(int code, int scancode, int action, int modifiers) {
    if (code == GLFW_KEY_UNKNOWN) return;
    const auto key = static_cast<Key>(code);
    if (action == GLFW_PRESS) {
      unseen_presses_.push_back(key);
      std::erase(late_releases_, key);
    }
    if (action == GLFW_RELEASE && std::ranges::count(unseen_presses_, key) > 0) {
      late_releases_.push_back(key);
    } else {
      ImGui_ImplGlfw_KeyCallback(window_.get(), code, scancode, action, modifiers);
    }
    if (key_name(key).empty()) return;
    if (action == GLFW_RELEASE) return release(key);
    const auto command = debug_tools_ ? debug_key(key, (modifiers & GLFW_MOD_SHIFT) != 0) : std::nullopt;
    if (command && (action == GLFW_PRESS || repeats(*command))) debug_keys_.push_back(*command);
    const bool overlays = (command && !reaches_app(*command)) || canvas_.ui.wants_keyboard();
    if (action == GLFW_PRESS) press(key, overlays ? Claim::overlay : Claim::app);
  }

  // Dear ImGui sees only what is held at a frame's start, so it would miss a tap that is shorter than a frame.
  void release_taps() {
    for (const Key key : late_releases_)
      ImGui_ImplGlfw_KeyCallback(window_.get(), static_cast<int>(key), 0, GLFW_RELEASE, 0);
    late_releases_.clear();
    unseen_presses_.clear();
  }

  void press(Key key, Claim claim) {
    const bool steers = flying_ && claim == Claim::app && FlightInput::steers_with(key);
    if (steers) flight_.press(key);
    router_.press(key, steers ? Claim::overlay : claim);
  }

  void release(Key key) {
    flight_.release(key);
    router_.release(key);
  }

  void on_letter(unsigned letter) { ImGui_ImplGlfw_CharCallback(window_.get(), letter); }

  void on_button(int button, int action, int modifiers) {
    ImGui_ImplGlfw_MouseButtonCallback(window_.get(), button, action, modifiers);
    if (button > GLFW_MOUSE_BUTTON_5) return;
    const auto key = static_cast<Key>(static_cast<int>(Key::mouse_left) + button);
    action == GLFW_PRESS ? press(key, mouse_claim()) : release(key);
  }

  void on_move(double x, double y) {
#if IMGUI_VERSION_NUM >= 18700
    ImGui_ImplGlfw_CursorPosCallback(window_.get(), x, y);
#endif
    on_cursor({x, y});
  }

  void on_cursor(Vec2 point) {
    flight_.move(point - std::exchange(cursor_, point));
    captured_ ? router_.move_captured(point) : router_.move(point, flying_ ? Claim::overlay : mouse_claim());
  }

  void on_enter(int entered) {
    ImGui_ImplGlfw_CursorEnterCallback(window_.get(), entered);
    if (entered == GLFW_TRUE) router_.forget_cursor();
  }

  void on_wheel(double x, double y) {
    ImGui_ImplGlfw_ScrollCallback(window_.get(), x, y);
    router_.wheel({x, y}, flying_ ? Claim::overlay : mouse_claim());
  }

  void on_focus(int focused) {
    ImGui_ImplGlfw_WindowFocusCallback(window_.get(), focused);
    focused_ = focused == GLFW_TRUE;
    if (focused_) return;
    router_.lose_focus();
    flight_.lose_focus();
  }

  Claim mouse_claim() {
    return !captured_ && (overlay().picking() || canvas_.ui.covers(cursor_)) ? Claim::overlay : Claim::app;
  }

  void set_captured(bool captured) {
    if (captured == std::exchange(captured_, captured)) return;
    glfwSetInputMode(window_.get(), GLFW_CURSOR, captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    canvas_.ui.make_current();
    ImGuiConfigFlags& flags = ImGui::GetIO().ConfigFlags;
    flags = captured ? flags | ImGuiConfigFlags_NoMouse : flags & ~ImGuiConfigFlags_NoMouse;
    router_.forget_cursor();
  }

  /// A pad keeps its number while it is plugged in, and a new one takes the lowest that is free.
  void poll_pads() {
    const auto slots = std::span(pad_joysticks_);
    for (int joystick = GLFW_JOYSTICK_1; joystick <= GLFW_JOYSTICK_LAST; ++joystick) {
      const bool present = glfwJoystickIsGamepad(joystick) == GLFW_TRUE;
      auto slot = std::find(slots.begin(), slots.end(), joystick);
      if (slot == slots.end() && present) slot = std::find(slots.begin(), slots.end(), no_joystick);
      if (slot == slots.end()) continue;
      *slot = present ? joystick : no_joystick;
      router_.pad(static_cast<Pad>(slot - slots.begin()), read_pad(joystick));
    }
  }

  WindowHandle window_;
  Canvas canvas_;
  FrameLimiter limiter_;
  InputRouter router_;
  FlightInput flight_;
  Viewport viewport_;
  std::vector<DebugKey> debug_keys_;
  std::vector<Key> unseen_presses_;
  std::vector<Key> late_releases_;
  std::array<int, 4> pad_joysticks_{};
  Vec2 cursor_{0};
  bool debug_tools_ = false;
  bool captured_ = false;
  bool flying_ = false;
  bool focused_ = true;
};

}  // namespace

std::unique_ptr<GraphicsHost> open_window(const Config& config) {
  validate(config);
  return std::make_unique<WindowHost>(config);
}

}  // namespace tactus
