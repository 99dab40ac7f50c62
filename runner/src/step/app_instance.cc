#include "runner/src/step/app_instance.h"

#include <cxxabi.h>

#include <cstdlib>
#include <typeinfo>

namespace tactus {
namespace {

// Without its namespaces, so that moving a class does not orphan its recordings.
std::string class_name(const Callbacks& app) {
  const char* mangled = typeid(app).name();
  const std::unique_ptr<char, void (*)(void*)> readable(abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr),
                                                        std::free);
  std::string name = readable ? readable.get() : mangled;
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

int thread_count(int wanted) {
  // Beyond a few threads, a step's serial parts leave little more to gain.
  return wanted > 0 ? wanted : std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, 8);
}

}  // namespace

Launch::Launch(AppFactory factory) : make_app(std::move(factory)) { app = make_configured_app(make_app, config); }

AppInstance::AppInstance(std::unique_ptr<Callbacks> app, AppFactory make_app, Config& config, PlotBook& plots,
                         Trace& trace)
    : make_app_(std::move(make_app)),
      config_(config),
      plots_(plots),
      trace_(trace),
      workers_(thread_count(config.threads)) {
  set_up(std::move(app));
}

void AppInstance::rebuild() {
  stepper_->shut_down();
  pause_condition_ = {};
  first_frame_.reset();
  Config fresh;
  std::unique_ptr<Callbacks> app = make_configured_app(make_app_, fresh);
  for (const Flag& flag : config_.flags) fresh.set_flag(flag.name, flag.value);
  const Presentation::UserChoices choices = stepper_->presentation().user_choices();
  set_up(std::move(app));
  config_.flags = std::move(fresh.flags);
  stepper_->presentation().adopt(choices);
}

void AppInstance::set_up(std::unique_ptr<Callbacks> app) {
  const SceneSettings settings{config_.rate, config_.start_time, config_.seed, config_.physics, &workers_, config_.log};
  stepper_ = std::make_unique<Stepper>(std::move(app), settings, plots_, trace_);
}

}  // namespace tactus
