// Apart from the demos' other tests, because it reads each step's hash with the runner's own reader.

#include <tactus/core/random.h>

#include "runner/src/recording/recording_file.h"
#include "tests/support/demos.h"

namespace tactus::test {
namespace {

// The scene with every feature runs as a demo does.
class EveryProgram : public ::testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(, EveryProgram, ::testing::ValuesIn(demo_names() + Arguments{"determinism"}),
                         [](const auto& program) { return program.param; });

TEST_P(EveryProgram, SavedAtRandomStepsGoesOnInANewProcessWithEveryLaterHash) {
  constexpr int steps = 480;
  const TempDir folder;
  const std::string save = folder / "save", whole = folder / "whole", rest = folder / "rest";
  const Arguments flags = GetParam() == "determinism" ? Arguments{} : volley;
  hash_after(GetParam(), flags + Arguments{"--steps", concat(steps), "--record", whole});
  const Recording straight = Recording::load(whole, {});
  const auto hash_in = [](const Recording& recording, StepIndex step) {
    return recording.hashes(recording.takes().back(), step).value().whole;
  };
  Random random(GetParam().size());
  for (int trial = 0; trial < 3; ++trial) {
    const int step = random.integer(1, steps - 1);
    hash_after(GetParam(), flags + Arguments{"--steps", concat(step), "--save", save});
    hash_after(GetParam(), flags + Arguments{"--steps", concat(steps - step), "--load", save, "--record", rest});
    const Recording loaded = Recording::load(rest, {});
    for (StepIndex later = step; later <= steps; ++later) {
      ASSERT_EQ(hash_in(loaded, later), hash_in(straight, later)) << "saved at " << step << ", at " << later;
    }
  }
}

}  // namespace
}  // namespace tactus::test
