#include "runner/src/explore/stand_in.h"

namespace tactus {
namespace {

Launch quiet_launch(const AppFactory& make_app, const RunSettings& settings) {
  Launch launch(make_app);
  Config& config = launch.config;
  config.log = Log([](Severity /*severity*/, std::string_view /*message*/) {});
  config.name = settings.app;
  config.max_steps = settings.max_steps;
  config.time_scale = settings.time_scale;
  config.notes = settings.notes;
  config.threads = 1;
  settings.apply_numbers(config);
  settings.apply_flags(config, {}, config.log);
  show_flags(*launch.app, config);
  return launch;
}

std::string without_numbers(std::string_view text) {
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  std::string kept;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool exponent = text[at] == 'e' && at > 0 && is_digit(text[at - 1]);
    if (!is_digit(text[at]) && !exponent && std::string_view("+-.,").find(text[at]) == text.npos) kept += text[at];
  }
  // A body that is disabled may take others with it.
  return kept.substr(0, kept.find(" ( more were disabled)"));
}

}  // namespace

StandIn::StandIn(const AppFactory& make_app, const RunSettings& settings)
    : launch_(quiet_launch(make_app, settings)),
      app_(std::move(launch_.app), make_app, launch_.config, timeline_, trace_) {}

StandIn::~StandIn() {
  try {
    stepper().shut_down();
  } catch (const std::exception& error) {
    config().log.error(error.what());
  }
}

void StandIn::restore(const Keyframe& keyframe) {
  stepper().restore(keyframe);
  timeline_.plots().drop_from(0);
  finished_ = false;
}

std::optional<StepFailure> StandIn::run(std::span<const PlayedMove> moves, StepObserver* observer) {
  const StepIndex index = step();
  arrivals_of(moves, app_.clock(), arrivals_);
  try {
    stepper().run(arrivals_, true, observer);
  } catch (const std::exception& thrown) {
    return stepper().failure(thrown);
  }
  finished_ = stepper().finish_status().has_value();
  return heeds_disabled_bodies_ ? stepper().disabled_body(index) : std::nullopt;
}

Troupe::Troupe(const AppFactory& make_app, const RunSettings& settings, int threads) : workers_(threads) {
  while (std::ssize(stand_ins_) < threads) stand_ins_.push_back(std::make_unique<StandIn>(make_app, settings));
}

void Troupe::look_for(const StepFailure& failure) {
  for (const std::unique_ptr<StandIn>& stand_in : stand_ins_) stand_in->look_for(failure);
}

bool fail_alike(const StepFailure& a, const StepFailure& b) {
  if (a.kind != b.kind) return false;
  return a.kind == StepFailure::Kind::check ? a.place == b.place
                                            : without_numbers(a.message) == without_numbers(b.message);
}

}  // namespace tactus
