// With no arguments, checks the pinned hashes. With any, it is an ordinary app, which can be watched and recorded.

#include <array>
#include <iostream>

#include "tests/determinism/everything.h"

namespace {

struct Pin {
  tactus::StepIndex step;
  std::string_view hash;
};

// A change that alters these after a release raises tactus::simulation_version.
constexpr int pinned_version = 2;
constexpr std::array<Pin, 4> pins{
    {{0, "e2112565468cfc1f"}, {1, "cc23cf946e4ebd52"}, {150, "c28631fbb0ff9d31"}, {600, "89a5bf0c57ccc16a"}}};
static_assert(pinned_version == tactus::simulation_version, "pin the hashes of the new version");

bool pins_hold(int threads) {
  tactus::Headless<tactus::test::Everything> run({.threads = threads});
  bool held = true;
  for (const Pin& pin : pins) {
    run.steps(pin.step - run.runner().step());
    const std::string hash = to_string(run.hash());
    if (hash == pin.hash) continue;
    std::cerr << "step " << pin.step << ", threads " << threads << ": " << hash << " is not " << pin.hash << '\n';
    held = false;
  }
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
    return pins_hold(1) && pins_hold(3) ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
