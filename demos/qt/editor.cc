// A Runner in a Qt window, beside Qt's own buttons. Space drops more crates, and dragging turns the camera.

#include <QApplication>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "runner_view.h"

namespace {

class Crates : public tactus::App {
 public:
  void configure(tactus::Config& config) override { config.timeline = true; }

  void setup(tactus::Scene& scene) override {
    scene.add({.position = {0, -0.1f, 0}, .mesh = tactus::box({14, 0.2f, 14}), .body = tactus::static_body()});
    scene.visuals().orbit({.target = tactus::Vec3(0, 1, 0), .distance = 13});
    drop(scene);
  }

  void step(tactus::Step& step) override {
    if (step.input.pressed(tactus::Key::space)) drop(step.scene);
  }

 private:
  static void drop(tactus::Scene& scene) {
    for (int i = 0; i < 20; ++i) {
      const tactus::Vec3 position = scene.random().in_box({-1.5f, 2, -1.5f}, {1.5f, 12, 1.5f});
      scene.add({.position = position,
                 .rotation = scene.random().rotation(),
                 .mesh = tactus::box(tactus::Vec3(0.7f)),
                 .material = tactus::material({.color = tactus::rgb(i % 2 == 0 ? 0xe0903a : 0x3a86c8)}),
                 .body = tactus::dynamic_body(1)});
    }
  }
};

}  // namespace

int main(int argc, char** argv) {
  QSurfaceFormat format;
  format.setVersion(3, 3);
  format.setProfile(QSurfaceFormat::CoreProfile);
  QSurfaceFormat::setDefaultFormat(format);
  const QApplication application(argc, argv);

  QWidget window;
  QHBoxLayout row(&window);
  QVBoxLayout column;
  QPushButton pause("&Pause"), step("&Step"), back("&Back");
  QLabel status;
  RunnerView view(tactus::Launch([] { return std::make_unique<Crates>(); }));

  const auto add_button = [&](QPushButton& button, void (*command)(tactus::Runner&)) {
    button.setFocusPolicy(Qt::NoFocus);
    column.addWidget(&button);
    QObject::connect(&button, &QPushButton::clicked, [&view, command] {
      if (view.runner() != nullptr && !view.runner()->finished()) command(*view.runner());
    });
  };
  add_button(pause, [](tactus::Runner& runner) { runner.paused() ? runner.resume() : runner.pause(); });
  add_button(step, [](tactus::Runner& runner) { runner.single_step(); });
  add_button(back, [](tactus::Runner& runner) { runner.step_back(); });
  status.setTextFormat(Qt::PlainText);
  status.setWordWrap(true);
  status.setFixedWidth(130);
  column.addWidget(&status);
  column.addStretch();
  row.addLayout(&column);
  row.addWidget(&view, 1);

  view.on_error = [&](const char* message) { status.setText(message); };
  view.after_frame = [&](tactus::Runner& runner) {
    pause.setText(runner.paused() ? "&Resume" : "&Pause");
    status.setText(QString("Step %1\n%2 bodies").arg(runner.step()).arg(runner.stats().bodies));
    window.setWindowTitle(runner.paused() ? "Tactus in Qt: " + status.text().replace('\n', ", ") : "Tactus in Qt");
  };
  window.resize(900, 540);
  window.show();
  return QApplication::exec();
}
