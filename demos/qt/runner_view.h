#pragma once

#include <tactus/tactus.h>

#include <QKeyEvent>
#include <QOpenGLContext>
#include <QOpenGLWidget>
#include <functional>
#include <optional>

/// A Runner in a widget. Qt owns the context, the framebuffer and the loop.
class RunnerView : public QOpenGLWidget {
 public:
  explicit RunnerView(tactus::Launch launch) : launch_(std::move(launch)) {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
  }
  RunnerView(const RunnerView&) = delete;
  RunnerView& operator=(const RunnerView&) = delete;
  ~RunnerView() override {
    makeCurrent();
    runner_.reset();
    embedding_.reset();
  }

  /// Null until the first frame.
  tactus::Runner* runner() { return runner_ ? &*runner_ : nullptr; }

  std::function<void(tactus::Runner&)> after_frame;
  std::function<void(const char*)> on_error;

 protected:
  void paintGL() override {
    if (failed_) return;
    // Nothing may be thrown through Qt.
    try {
      if (!runner_) start();
      const qreal density = devicePixelRatioF();
      embedding_->set_target({.framebuffer = tactus::FramebufferId{defaultFramebufferObject()},
                              .size = {qRound(width() * density), qRound(height() * density)},
                              .density = static_cast<float>(density)});
      if (runner_->frame()) update();
      after_frame(*runner_);
    } catch (const std::exception& error) {
      failed_ = true;
      on_error(error.what());
    }
  }

  void keyPressEvent(QKeyEvent* event) override {
    if (const auto key = key_of(*event)) send(tactus::key_down(*key));
    if (embedding_) embedding_->type(event->text().toStdString());
  }
  void keyReleaseEvent(QKeyEvent* event) override {
    if (const auto key = key_of(*event); key && !event->isAutoRepeat()) send(tactus::key_up(*key));
  }
  void mouseMoveEvent(QMouseEvent* event) override {
    send(tactus::cursor_at({event->position().x(), event->position().y()}));
  }
  void mousePressEvent(QMouseEvent* event) override {
    mouseMoveEvent(event);
    send(tactus::key_down(button_of(*event)));
  }
  void mouseReleaseEvent(QMouseEvent* event) override { send(tactus::key_up(button_of(*event))); }
  void wheelEvent(QWheelEvent* event) override {
    send(tactus::wheel_turn(tactus::Vec2(event->angleDelta().x(), event->angleDelta().y()) / 120.0f));
  }
  void focusOutEvent(QFocusEvent* /*event*/) override { send(tactus::focus_lost()); }

 private:
  void start() {
    embedding_.emplace(launch_.config, [this](const char* name) { return context()->getProcAddress(name); });
    runner_.emplace(std::move(launch_), embedding_->host(), clock_);
  }

  void send(const tactus::InputEvent& event) {
    if (embedding_) embedding_->send(event);
  }

  // Most keys have the same name in both.
  static std::optional<tactus::Key> key_of(const QKeyEvent& event) {
    switch (event.key()) {
      case Qt::Key_Shift: return tactus::Key::left_shift;
      case Qt::Key_Control: return tactus::Key::left_control;
      case Qt::Key_Return: return tactus::Key::enter;
      case Qt::Key_Escape: return tactus::Key::escape;
      default: return tactus::key_named(QKeySequence(event.key()).toString().toLower().toStdString());
    }
  }

  static tactus::Key button_of(const QMouseEvent& event) {
    if (event.button() == Qt::RightButton) return tactus::Key::mouse_right;
    return event.button() == Qt::LeftButton ? tactus::Key::mouse_left : tactus::Key::mouse_middle;
  }

  tactus::Launch launch_;
  tactus::SystemClock clock_;
  std::optional<tactus::Embedding> embedding_;
  std::optional<tactus::Runner> runner_;
  bool failed_ = false;
};
