#include <cxxabi.h>

#include <cstdlib>
#include <typeinfo>

#include "runner/src/step/director.h"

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

}  // namespace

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

Launch::Launch(AppFactory factory) : make_app(std::move(factory)) { app = make_configured_app(make_app, config); }

}  // namespace tactus
