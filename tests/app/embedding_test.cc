#include <GL/glcorearb.h>

#include "render/internal/egl_context.h"
#include "tests/app/probe.h"
#include "tests/app/sandbox.h"

namespace tactus::test::embedding {

template <class Function>
Function owners(const char* name) {
  return reinterpret_cast<Function>(EglContext::load(name));
}

constexpr PixelSize size{640, 480};

/// A program with a context and a framebuffer of its own.
struct Owner {
  explicit Owner(int samples = 0, float density = 1, const std::function<void(Config&)>& adjust = {}) {
    Launch launch([] { return std::make_unique<Probe>(); });
    launch.config.log = Log([](Severity, std::string_view text) { ADD_FAILURE() << text; });
    launch.config.set_flag("--panel", "true");
    if (adjust) adjust(launch.config);
    embedding.emplace(launch.config, EglContext::load);
    framebuffer = make_framebuffer(samples);
    embedding->set_target({FramebufferId{framebuffer}, size, density});
    runner.emplace(std::move(launch), embedding->host(), clock);
    frames(3);
  }

  static GLuint make_framebuffer(int samples) {
    GLuint made = 0, color = 0;
    owners<PFNGLGENFRAMEBUFFERSPROC>("glGenFramebuffers")(1, &made);
    owners<PFNGLGENRENDERBUFFERSPROC>("glGenRenderbuffers")(1, &color);
    owners<PFNGLBINDFRAMEBUFFERPROC>("glBindFramebuffer")(GL_FRAMEBUFFER, made);
    owners<PFNGLBINDRENDERBUFFERPROC>("glBindRenderbuffer")(GL_RENDERBUFFER, color);
    owners<PFNGLRENDERBUFFERSTORAGEMULTISAMPLEPROC>("glRenderbufferStorageMultisample")(
        GL_RENDERBUFFER, samples, GL_RGBA8, size.width, size.height);
    owners<PFNGLFRAMEBUFFERRENDERBUFFERPROC>("glFramebufferRenderbuffer")(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                                                          GL_RENDERBUFFER, color);
    return made;
  }

  void frames(int count) {
    for (int i = 0; i < count; ++i) runner->frame();
  }

  void send(std::initializer_list<InputEvent> events) {
    for (const InputEvent& event : events) embedding->send(event);
    frames(3);
  }

  /// What its framebuffer holds, from the top down.
  [[nodiscard]] Image shown() const {
    make_framebuffer(0);
    owners<PFNGLBINDFRAMEBUFFERPROC>("glBindFramebuffer")(GL_READ_FRAMEBUFFER, framebuffer);
    owners<PFNGLBLITFRAMEBUFFERPROC>("glBlitFramebuffer")(0, 0, size.width, size.height, 0, 0, size.width, size.height,
                                                          GL_COLOR_BUFFER_BIT, GL_NEAREST);
    GLint plain = 0;
    owners<PFNGLGETINTEGERVPROC>("glGetIntegerv")(GL_DRAW_FRAMEBUFFER_BINDING, &plain);
    owners<PFNGLBINDFRAMEBUFFERPROC>("glBindFramebuffer")(GL_READ_FRAMEBUFFER, plain);
    std::vector<Rgba8> pixels(std::size_t{size.width} * size.height);
    for (int row = 0; row < size.height; ++row) {
      owners<PFNGLREADPIXELSPROC>("glReadPixels")(0, size.height - 1 - row, size.width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                                                  &pixels[std::size_t{size.width} * row]);
    }
    return make_image(size, std::move(pixels));
  }

  Probe& app() { return static_cast<Probe&>(runner->app()); }

  EglContext context{true};
  GLuint framebuffer = 0;
  VirtualClock clock;
  std::optional<Embedding> embedding;
  std::optional<Runner> runner;
};

constexpr Rgba8 panel_green{0, 255, 0};

TEST(Embedding, DrawsIntoTheOwnersFramebufferWhateverStateItFinds) {
  for (const int samples : {0, 4}) {
    Owner owner(samples, 1, [](Config& config) { config.paused = true; });
    const Image calm = owner.shown();
    EXPECT_EQ(calm.at(60, 70), panel_green);
    EXPECT_EQ(calm, owner.embedding->host().screenshot(*owner.runner));

    for (const GLenum on :
         {GL_RASTERIZER_DISCARD, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_CULL_FACE, GL_FRAMEBUFFER_SRGB}) {
      owners<PFNGLENABLEPROC>("glEnable")(on);
    }
    owners<PFNGLCOLORMASKPROC>("glColorMask")(GL_TRUE, GL_FALSE, GL_FALSE, GL_FALSE);
    owners<PFNGLPOLYGONMODEPROC>("glPolygonMode")(GL_FRONT_AND_BACK, GL_LINE);
    owners<PFNGLCLEARDEPTHPROC>("glClearDepth")(0);
    owner.embedding->set_target({FramebufferId{owner.framebuffer = Owner::make_framebuffer(samples)}, size});
    owner.frames(1);
    EXPECT_EQ(owner.shown(), calm);
  }
}

TEST(Embedding, KeepsItsPanelsWhenTheDensityChanges) {
  Owner owner(0, 1, [](Config& config) { config.paused = true; });
  const Image before = owner.shown();
  for (const float density : {2.0f, 1.0f}) {
    owner.embedding->set_target({FramebufferId{owner.framebuffer}, size, density});
    owner.frames(3);
    EXPECT_EQ(owner.shown().at(60 * static_cast<int>(density), 70 * static_cast<int>(density)), panel_green);
  }
  EXPECT_EQ(owner.shown(), before);
}

TEST(Embedding, SharesInputOutAsAWindowDoes) {
  Owner owner(0, 1, [](Config& config) { config.debug_tools = true; });
  owner.send({key_down(Key::space), key_down(Key::space), key_up(Key::space), key_up(Key::space)});
  EXPECT_EQ(std::pair(owner.app().presses, owner.app().releases), std::pair(1, 1));
  owner.send({cursor_at({200, 200}), key_down(Key::mouse_left), cursor_at({230, 200}), wheel_turn({0, 2})});
  owner.send({focus_lost()});
  EXPECT_EQ(std::tuple(owner.app().clicks, owner.app().unclicks, owner.app().dragged, owner.app().wheel),
            std::tuple(1, 1, 30, 2));
  owner.send({pad_axis(PadAxis::left_x, -1, Pad::second), key_down(on_pad(Key::pad_a, Pad::second)),
              key_up(on_pad(Key::pad_a, Pad::second))});
  EXPECT_EQ(std::pair(owner.app().stick, owner.app().pad_presses), std::pair(-1.0f, 1));

  owner.send({cursor_at({50, 20}), key_down(Key::mouse_left), key_up(Key::mouse_left)});
  owner.embedding->type("é x");
  owner.send({key_down(Key::space), key_up(Key::space)});
  owner.send({key_down(Key::backspace), key_up(Key::backspace)});
  EXPECT_EQ(owner.app().text(), "é ");
  EXPECT_EQ(std::pair(owner.app().presses, owner.app().clicks), std::pair(1, 1)) << "the panel has had those";

  owner.send({key_down(Key::f5)});
  EXPECT_TRUE(owner.runner->paused());
}

TEST(Embedding, MeasuresInPointsAndSaysWhatIsWantedOfTheCursor) {
  Owner owner(0, 2);
  EXPECT_EQ(owner.runner->scene().visuals().window_size(), Vec2(320, 240));
  EXPECT_EQ(owner.runner->window().size(), (PixelSize{320, 240}));
  EXPECT_EQ(owner.shown().at(220, 180), panel_green);
  EXPECT_EQ(owner.embedding->cursor_mode(), CursorMode::shown);
  owner.runner->window().set_cursor_hidden(true);
  owner.send({cursor_at({200, 200})});
  EXPECT_EQ(owner.embedding->cursor_mode(), CursorMode::hidden);
  owner.send({cursor_at({50, 50})});
  EXPECT_EQ(owner.embedding->cursor_mode(), CursorMode::shown) << "over a panel";
  owner.runner->scene().visuals().capture_cursor(true);
  owner.send({key_down(Key::mouse_left), mouse_motion({7, 0})});
  EXPECT_EQ(owner.embedding->cursor_mode(), CursorMode::captured);
  EXPECT_EQ(owner.app().dragged, 7);
}

TEST(Embedding, RefusesBadInputAndGoesOn) {
  EXPECT_ERROR(Embedding({}, [](const char*) { return GlFunction(); }), "no current context");
  EXPECT_ERROR(Embedding({}, {}), "no current context");
  Owner owner;
  EXPECT_ERROR(owner.embedding->set_target({.size = size, .density = 0}), "the density must be");
  EXPECT_ERROR(owner.embedding->set_target({.size = {-1, 5}}), "the size cannot be");
  EXPECT_THROW(owner.embedding->send(key_down(Key{9999})), Error);
  owner.frames(1);
  EXPECT_EQ(owner.shown().at(60, 70), panel_green);
  owner.embedding->set_target({});
  EXPECT_TRUE(owner.runner->frame());
}

}  // namespace tactus::test::embedding
