#include "runner/src/step/app_instance.h"

#include "core/internal/compiler/type_name.h"
#include "runner/internal/setting_checks.h"

namespace tactus {
namespace {

// Without its namespaces, so that moving a class does not orphan its recordings.
std::string class_name(const Callbacks& app) {
  std::string name = readable_name(typeid(app));
  name.erase(std::min(name.find('<'), name.size()));
  return name.substr(name.rfind(':') + 1);
}

std::unique_ptr<Callbacks> make_configured_app(const AppFactory& make_app, Config& config) {
  std::unique_ptr<Callbacks> app = make_app ? make_app() : nullptr;
  if (!app) fail("the app factory made no app");
  try {
    app->configure(config);
  } catch (...) {
    rethrow_from_callback("configure", std::nullopt);
  }
  if (config.name.empty()) config.name = class_name(*app);
  if (config.title.empty()) config.title = config.name;
  return app;
}

void call_after_flags(Callbacks& app, Config& config) {
  try {
    app.after_flags(config);
  } catch (...) {
    rethrow_from_callback("after_flags", std::nullopt);
  }
}

void put_back(const StateCopy& copy, const Stepper& stepper) {
  if (!copy.matches(stepper.app_state())) copy.restore(stepper.app_state());
}

}  // namespace

int thread_count(int wanted) {
  // Beyond a few threads, a step's serial parts leave little more to gain.
  return wanted > 0 ? wanted : std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, 8);
}

Launch::Launch(AppFactory factory) : make_app(std::move(factory)) { app = make_configured_app(make_app, config); }

void Launch::settle() {
  if (app && !std::exchange(settled, true)) call_after_flags(*app, config);
}

void show_flags(Callbacks& app, Config config) { call_after_flags(app, config); }

AppInstance::AppInstance(std::unique_ptr<Callbacks> app, AppFactory make_app, Config& config, Timeline& timeline,
                         Trace& trace)
    : make_app_(std::move(make_app)),
      config_(config),
      timeline_(timeline),
      trace_(trace),
      workers_(thread_count(config.threads)) {
  if (!config.replay.empty() || !config.load.empty()) show_flags(*app, config);
  stepper_ = set_up(std::move(app), RunSettings::of(config));
}

Successor::~Successor() {
  try {
    if (stepper) stepper->shut_down();
  } catch (const std::exception& error) {
    stepper->simulation().log().error(error.what());
  }
}

void AppInstance::rebuild(const RunSettings* settings) {
  stepper_->shut_down();
  Successor successor;
  successor.settings = settings != nullptr ? *settings : RunSettings::of(config_);
  set_up(successor, config_.replay);
  replace(successor);
}

std::shared_ptr<Successor> AppInstance::prepare(const StoredRun& run, Presentation::Restore what) {
  // An app may keep its state outside itself, where the new one writes too.
  StateCopy own;
  own.take(stepper_->app_state());
  auto successor = std::make_shared<Successor>();
  successor->settings = run.summary.settings;
  successor->settings.physics.engine = config_.load_engine.value_or(run.summary.settings.physics.engine);
  try {
    set_up(*successor, run.name);
    successor->stepper->adopt(run, config_.save_limits, what);
    successor->window = rerun_window(*successor->stepper, run, config_);
    successor->state.emplace().take(successor->stepper->app_state());
  } catch (...) {
    successor.reset();
    put_back(own, *stepper_);
    throw;
  }
  put_back(own, *stepper_);
  return successor;
}

void AppInstance::replace(Successor& successor) {
  stepper_->shut_down();
  pause_condition_ = {};
  first_frame_ = first_update_ = first_view_ = std::nullopt;
  ++replacements_;
  successor.stepper->presentation().adopt(stepper_->presentation().user_choices());
  stepper_ = std::move(successor.stepper);
  if (successor.state) put_back(*successor.state, *stepper_);
  successor.settings.apply_numbers(config_);
  config_.flags = std::move(successor.flags);
}

void AppInstance::set_up(Successor& successor, std::string_view file) {
  Config fresh;
  std::unique_ptr<Callbacks> app = make_configured_app(make_app_, fresh);
  for (const Flag& flag : config_.flags) fresh.set_flag(flag.name, flag.value);
  successor.settings.apply_flags(fresh, file, config_.log);
  Config running = config_;
  running.flags = fresh.flags;
  show_flags(*app, std::move(running));
  successor.stepper = set_up(std::move(app), successor.settings);
  successor.flags = std::move(fresh.flags);
}

std::unique_ptr<Stepper> AppInstance::set_up(std::unique_ptr<Callbacks> app, const RunSettings& settings) {
  check_engine(settings.physics.engine, config_);
  const SceneSettings scene{settings.rate, settings.start_time, settings.seed,         settings.physics,
                            &workers_,     config_.log,         settings.local_players};
  return std::make_unique<Stepper>(std::move(app), scene, timeline_, trace_);
}

}  // namespace tactus
