#pragma once

#include "runner/internal/debugger.h"
#include "tests/runner/busy_app.h"
#include "tests/support/files.h"

namespace tactus::test {

struct WatchedHost final : Host {
  [[nodiscard]] bool interactive() const override { return true; }
};

/// A run in a window with the debug tools, as far as a Runner can tell, at a step a frame.
struct Debugging {
  explicit Debugging(const Hooks& hooks, const Rig::Adjust& adjust = {})
      : runner(launch(hooks, adjust), window, clock) {}

  Launch launch(const Hooks& hooks, const Rig::Adjust& adjust) {
    Launch made([hooks] { return std::make_unique<Hooked>(hooks); });
    made.config.debug_tools = true;
    made.config.log = Log([this](Severity /*severity*/, std::string_view line) { log += concat(line, '\n'); });
    if (adjust) adjust(made.config);
    return made;
  }
  void frames(int count) {
    for (int i = 0; i < count; ++i) runner.frame();
  }

  std::string log;
  WatchedHost window;
  VirtualClock clock;
  Runner runner;
};

inline std::vector<std::string> marks_of(const Runner& runner, TimelineMark::Kind kind) {
  std::vector<std::string> texts;
  for (const TimelineMark& mark : runner.marks()) {
    if (mark.kind == kind) texts.push_back(concat(mark.step, ": ", mark.text));
  }
  return texts;
}

}  // namespace tactus::test
