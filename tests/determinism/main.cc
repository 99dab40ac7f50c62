// With no arguments, checks the pinned hashes. With any, it is an ordinary app, which can be watched and recorded.

#include <array>
#include <iostream>

#include "physics/internal/known_answers.h"
#include "tests/determinism/everything.h"
#include "tests/determinism/games.h"

namespace {

struct Pin {
  tactus::StepIndex step;
  std::string_view hash;
};

// A change that alters these after a release raises tactus::simulation_version.
constexpr int pinned_version = 2;
// What Bullet does for our own engine. Where it differs, so may the others.
constexpr std::string_view pinned_bullet_answers = "d8dc2d2da37f3262";
constexpr std::array<Pin, 4> pins{
    {{0, "e2112565468cfc1f"}, {1, "643d8f7bc84ffb36"}, {150, "f98de0b4039b09d2"}, {600, "a9df9c4cc3af74af"}}};
constexpr std::array<Pin, 3> pins_of_games{
    {{0, "083d0e4ccee9d54c"}, {150, "41d4f1de2d186898"}, {600, "8c9d2101c19ca88f"}}};
static_assert(pinned_version == tactus::simulation_version, "pin the hashes of the new version");

bool bullet_is_as_pinned() {
  const std::string answers = to_string(bullet_answers(tactus::PhysicsEngine::tactus));
  if (answers == pinned_bullet_answers) return true;
  std::cerr << "this system's Bullet builds hulls or finds axes of inertia differently: its answers are " << answers
            << ", not " << pinned_bullet_answers << '\n';
  return false;
}

bool has_hashes(tactus::HeadlessRun& run, std::span<const Pin> pinned) {
  bool held = true;
  for (const Pin& pin : pinned) {
    run.steps(pin.step - run.runner().step());
    const std::string hash = to_string(run.hash());
    if (hash == pin.hash) continue;
    std::cerr << run.runner().config().name << ", step " << pin.step << ", threads " << run.runner().config().threads
              << ": " << hash << " is not " << pin.hash << '\n';
    held = false;
  }
  return held;
}

bool pins_hold(int threads) {
  tactus::Headless<tactus::test::Everything> run({.threads = threads});
  tactus::Headless<tactus::test::Games> games({.threads = threads});
  bool held = has_hashes(run, pins);
  held = has_hashes(games, pins_of_games) && held;
  for (const std::string_view what : run.app().missed()) {
    std::cerr << "the scene had no " << what << ", so its hashes say nothing about that\n";
    held = false;
  }
  if (run.app().blew_up()) {
    std::cerr << "the scene blew up, so its hashes are not worth pinning\n";
    held = false;
  }
  return held;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc > 1) return tactus::run<tactus::test::Everything>(argc, argv);
  try {
    const bool same_bullet = bullet_is_as_pinned();
    return pins_hold(1) && pins_hold(3) && same_bullet ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
