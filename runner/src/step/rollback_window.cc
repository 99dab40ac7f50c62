#include "runner/src/step/rollback_window.h"

#include "runner/src/recording/records.h"

namespace tactus {
namespace {

// Loading runs them all, whoever wrote the file.
constexpr StepIndex most_window_steps = 4096;
constexpr StepIndex most_window_keyframes = 32;

Stretch read_window(const StoredRun& run, StepIndex first, const Config& config) {
  std::map<StepIndex, Arrivals> arrivals;
  MemoryBudget budget = budget_of(config.save_limits);
  unpack_values([&](State& state) { state("arrivals", arrivals); }, run.past_arrivals, budget);
  Stretch steps(first);
  while (steps.end() < run.summary.step) steps.add_step(std::move(arrivals[steps.end()]));
  return steps;
}

}  // namespace

std::optional<PastPortrait> portray_window(Stepper& stepper, const Timeline& timeline, const Config& config,
                                           Stepper::SetupAssets setup_assets) {
  const SimClock clock = stepper.simulation().clock();
  const Keyframe* start = timeline.keyframe_for(clock.first_instant() - config.rollback_window);
  if (start == nullptr) start = timeline.keyframe_for(timeline.first_keyframe().value_or(0));
  const StepIndex steps = start != nullptr ? clock.step() - start->scene.clock().step() : 0;
  if (steps <= 0 || steps > most_window_steps) return std::nullopt;

  std::map<StepIndex, Arrivals> arrivals;
  for (StepIndex step = clock.step() - steps; step < clock.step(); ++step) {
    if (!timeline.arrivals(step).empty()) arrivals[step] = timeline.arrivals(step);
  }
  std::optional<PastPortrait> past;
  stepper.and_come_back([&] {
    stepper.restore(*start);
    past = {stepper.portrait(RunSettings::of(config), setup_assets),
            pack_values([&](State& state) { state("arrivals", arrivals); })};
  });
  return past;
}

void RollbackWindow::give_to(Timeline& timeline) {
  for (const auto& [step, arrived] : arrivals) timeline.set_arrivals(step, arrived);
  for (Keyframe& keyframe : keyframes) timeline.add_keyframe(std::move(keyframe));
}

RollbackWindow rerun_window(Stepper& stepper, const StoredRun& run, const Config& config) {
  if (!config.rollback || !run.past || stepper.hash().whole() != run.summary.hash) return {};
  const StepIndex first = run.past->summary.step;
  if (first < 0 || first >= run.summary.step || run.summary.step - first > most_window_steps) return {};
  RollbackWindow window;
  stepper.and_come_back([&] {
    stepper.adopt(*run.past, config.save_limits, Presentation::Restore::staged);
    try {
      const Stretch steps = read_window(run, first, config);
      const StepIndex between = std::max<StepIndex>((steps.end() - first) / most_window_keyframes, 4);
      for (StepIndex step = first; step < steps.end(); ++step) {
        if ((step - first) % between == 0) window.keyframes.push_back(stepper.save());
        stepper.run(steps.arrivals(step), true);
      }
      window.arrivals = steps.all_arrivals();
    } catch (const Error& error) {
      fail(run.name, ": in the steps before it, which it holds for rollback: ", error.what());
    }
    if (stepper.hash().whole() != run.summary.hash) window = {};
  });
  return window;
}

}  // namespace tactus
