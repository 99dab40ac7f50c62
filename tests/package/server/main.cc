// A program that only simulates. With no arguments it uses Headless, and with any it is an ordinary app.

#include <tactus/tactus.h>

namespace {

class Server : public tactus::App {
 public:
  void setup(tactus::Scene& scene) override {
    scene.add({.position = {0, -0.5f, 0}, .mesh = tactus::box({8, 1, 8}), .body = tactus::static_body()});
    ball = scene.add({.position = {0, 3, 0}, .mesh = tactus::sphere(0.5f), .body = tactus::dynamic_body(1)});
  }

  tactus::NodeId ball;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc > 1) return tactus::run<Server>(argc, argv);
  tactus::Headless<Server> run;
  run.steps(360);
  return std::abs(run.scene().position(run.app().ball).y - 0.5f) < 0.02f ? 0 : 1;
}
