#include <imgui.h>
#include <imgui_impl_glfw.h>

#include "app/src/hosts/attended_host.h"
#include "app/src/hosts/desktop/frame_limiter.h"
#include "app/src/hosts/desktop/gamepads.h"
#include "app/src/hosts/desktop/glfw_window.h"
#include "app/src/platform/platform.h"

namespace tactus {
namespace {

static_assert(static_cast<int>(Key::space) == GLFW_KEY_SPACE && static_cast<int>(Key::menu) == GLFW_KEY_MENU,
              "keys have GLFW's numbers");

KeyAction action_of(int action) {
  if (action == GLFW_REPEAT) return KeyAction::repeat;
  return action == GLFW_PRESS ? KeyAction::press : KeyAction::release;
}

class WindowHost final : public AttendedHost {
 public:
  explicit WindowHost(const Config& config)
      : AttendedHost(config),
        window_(config, GlfwWindow::Use::shown),
        canvas_(window_.loader(), config),
        limiter_(window_.refresh_rate(),
                 GlfwWindow::on_wayland() ? FrameLimiter::Lead::limiter : FrameLimiter::Lead::vsync),
        gamepads_(config.log),
        title_(config.title) {
    // Its own callbacks would go to whichever context is current, which with two windows may be the other's.
    ImGui_ImplGlfw_InitForOpenGL(window_.get(), false);
    listen();
    set_vsync(config.vsync);
    measure();
    glm::dvec2 cursor;
    glfwGetCursorPos(window_.get(), &cursor.x, &cursor.y);
    on_cursor(Vec2(cursor) / units_a_point_);
  }

  ~WindowHost() override {
    canvas();
    ImGui_ImplGlfw_Shutdown();
    glfwSetWindowUserPointer(window_.get(), nullptr);
  }

  void present() override {
    window_.make_current();
    if (draws()) glfwSwapBuffers(window_.get());
    if (vsync_ || !draws()) sleep_for(limiter_.wait(SystemClock().now()));
  }

  void resize(PixelSize size) override { window_.resize(size); }
  [[nodiscard]] std::optional<Vec2> position() const override { return window_.position(); }
  void move_to(Vec2 position) override {
    glfwSetWindowPos(window_.get(), static_cast<int>(position.x), static_cast<int>(position.y));
  }
  void set_visible(bool visible) override { (visible ? glfwShowWindow : glfwHideWindow)(window_.get()); }
  [[nodiscard]] Viewport viewport() const override { return viewport_; }

 private:
  void pump(Runner& runner) override {
    follow(settings());
    release_taps();
    glfwPollEvents();
    measure();
    report_size(runner.window());
    // The window may have been dragged to another monitor, or the monitor's mode changed.
    if (++frames_ % 64 == 0) limiter_.set_rate(window_.refresh_rate());
    if (focused_) {
      const std::array<PadState, 4> pads = gamepads_.read();
      for (std::size_t pad = 0; pad < pads.size(); ++pad) on_pad(static_cast<Pad>(pad), pads[pad]);
    }
    if (glfwWindowShouldClose(window_.get()) == GLFW_TRUE) runner.quit();
  }

  void follow(const Window& wanted) {
    if (wanted.title() != title_) glfwSetWindowTitle(window_.get(), (title_ = wanted.title()).c_str());
    window_.set_fullscreen(wanted.fullscreen());
    if (wanted.vsync() != vsync_) set_vsync(wanted.vsync());
    if (captured() == std::exchange(holding_cursor_, captured())) return;
    glfwSetInputMode(window_.get(), GLFW_CURSOR, captured() ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    // Free of the desktop's acceleration, which suits a pointer and not a camera.
    if (glfwRawMouseMotionSupported() == GLFW_TRUE) glfwSetInputMode(window_.get(), GLFW_RAW_MOUSE_MOTION, captured());
    glfwGetCursorPos(window_.get(), &held_at_.x, &held_at_.y);
  }

  // Wayland shows whole frames in any case, and a swap that waits for it never returns while the window is hidden.
  void set_vsync(bool on) {
    vsync_ = on;
    window_.make_current();
    glfwSwapInterval(on && !GlfwWindow::on_wayland() ? 1 : 0);
  }

  void measure() {
    window_.keep_size_in_pixels();
    viewport_ = window_.viewport();
    units_a_point_ = window_.units_a_point();
  }

  Canvas& canvas() final {
    window_.make_current();
    canvas_.ui.make_current();
    return canvas_;
  }

  UiLayer& panels() override {
    canvas_.ui.make_current();
    return canvas_.ui;
  }

  void feed_ui(const Runner& /*runner*/) override {
    ImGui_ImplGlfw_NewFrame();
#if IMGUI_VERSION_NUM < 18700
    ImVec2& cursor = ImGui::GetIO().MousePos;
    if (ImGui::IsMousePosValid(&cursor)) cursor = {cursor.x / units_a_point_, cursor.y / units_a_point_};
#endif
  }

  [[nodiscard]] std::optional<Duration> time_on_picture(const FrameRecord& frame) const override {
    return frame.stages.draw + frame.stages.present;
  }

  void show(Canvas& canvas) override { canvas.renderer.show(canvas.picture, FramebufferId{0}); }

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
    glfwSetKeyCallback(window, forward<&WindowHost::hear_key>);
    glfwSetCharCallback(window, forward<&WindowHost::hear_letter>);
    glfwSetMouseButtonCallback(window, forward<&WindowHost::hear_button>);
    glfwSetCursorPosCallback(window, forward<&WindowHost::hear_move>);
    glfwSetCursorEnterCallback(window, forward<&WindowHost::hear_enter>);
    glfwSetScrollCallback(window, forward<&WindowHost::hear_wheel>);
    glfwSetWindowFocusCallback(window, forward<&WindowHost::hear_focus>);
  }

  void hear_key(int code, int scancode, int action, int modifiers) {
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
    if (!key_name(key).empty()) on_key(key, action_of(action), (modifiers & GLFW_MOD_SHIFT) != 0);
  }

  // Dear ImGui sees only what is held at a frame's start, so it would miss a tap that is shorter than a frame.
  void release_taps() {
    panels();
    for (const Key key : late_releases_)
      ImGui_ImplGlfw_KeyCallback(window_.get(), static_cast<int>(key), 0, GLFW_RELEASE, 0);
    late_releases_.clear();
    unseen_presses_.clear();
  }

  void hear_letter(unsigned letter) { ImGui_ImplGlfw_CharCallback(window_.get(), letter); }

  void hear_button(int button, int action, int modifiers) {
    ImGui_ImplGlfw_MouseButtonCallback(window_.get(), button, action, modifiers);
    if (button > GLFW_MOUSE_BUTTON_5) return;
    on_key(static_cast<Key>(static_cast<int>(Key::mouse_left) + button), action_of(action), false);
  }

  void hear_move(double x, double y) {
    const Vec2 point = Vec2(x, y) / units_a_point_;
#if IMGUI_VERSION_NUM >= 18700
    ImGui_ImplGlfw_CursorPosCallback(window_.get(), point.x, point.y);
#endif
    if (!holding_cursor_) return on_cursor(point);
    // Raw motion is the mouse's own, whatever the screen's density. A held cursor's place grows without bound.
    const bool raw = glfwGetInputMode(window_.get(), GLFW_RAW_MOUSE_MOTION) == GLFW_TRUE;
    const glm::dvec2 at(x, y);
    on_motion(Vec2(at - std::exchange(held_at_, at)) / (raw ? 1 : units_a_point_));
  }

  void hear_enter(int entered) {
    ImGui_ImplGlfw_CursorEnterCallback(window_.get(), entered);
    if (entered == GLFW_TRUE) on_enter();
  }

  void hear_wheel(double x, double y) {
    ImGui_ImplGlfw_ScrollCallback(window_.get(), x, y);
    on_wheel({x, y});
  }

  void hear_focus(int focused) {
    ImGui_ImplGlfw_WindowFocusCallback(window_.get(), focused);
    focused_ = focused == GLFW_TRUE;
    if (!focused_) on_focus_lost();
  }

  GlfwWindow window_;
  Canvas canvas_;
  FrameLimiter limiter_;
  Gamepads gamepads_;
  std::string title_;
  Viewport viewport_;
  float units_a_point_ = 1;
  std::vector<Key> unseen_presses_;
  std::vector<Key> late_releases_;
  glm::dvec2 held_at_{0};
  std::int64_t frames_ = 0;
  bool vsync_ = true;
  bool holding_cursor_ = false;
  bool focused_ = true;
};

}  // namespace

std::unique_ptr<GraphicsHost> open_window(const Config& config) {
  validate(config);
  return std::make_unique<WindowHost>(config);
}

}  // namespace tactus
