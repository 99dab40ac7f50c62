#pragma once

#include <tactus/runner/config.h>

#include <functional>
#include <memory>

namespace tactus {

class Event;
class Frame;
class Improvisation;
class Scene;
class State;
class Step;

/// What a Runner calls. Override those that you need. An exception from one ends the run, with the callback and the
/// step in its message, except that one from a step only pauses a window that has the debug tools.
class Callbacks {
 public:
  virtual ~Callbacks() = default;

  /// First. Sets the title, the runner's and solver's defaults, and the app's own flags.
  virtual void configure([[maybe_unused]] Config& config) {}
  /// Once. Builds the scene.
  virtual void setup([[maybe_unused]] Scene& scene) {}
  /// Once a frame, before the steps, also while paused. Turns the mouse into events, and controls the runner.
  virtual void update([[maybe_unused]] Frame& frame) {}
  /// For each event, in order of time, at the start of the step that contains it.
  virtual void event([[maybe_unused]] Event& event) {}
  /// Once a step, before physics.
  virtual void step([[maybe_unused]] Step& step) {}
  /// Once a step, after physics, with the step's contacts.
  virtual void after_step([[maybe_unused]] Step& step) {}
  /// Once a frame, after the steps. Reads poses as they will be drawn; follow cameras go here.
  virtual void view([[maybe_unused]] Frame& frame) {}
  /// Once a drawn frame, inside a Dear ImGui frame, in every build.
  virtual void ui([[maybe_unused]] Frame& frame) {}
  /// Names every field that steps change, for hashing, dumping, saving and restoring.
  virtual void state([[maybe_unused]] State& state) {}
  /// Once, at the end, also after a failure, if `setup` finished.
  virtual void shutdown() {}
  /// Only while exploring, at random moments between steps. Posts the events that `update` and `ui` would.
  virtual void improvise([[maybe_unused]] Improvisation& improvisation) {}
  /// Before `setup`, once its flags have their values: it may change the Config again, and has the last word. It is
  /// called again when a restart, a save or a recording sets the flags, and then its changes to the Config are dropped.
  virtual void after_flags([[maybe_unused]] Config& config) {}
};

/// Makes a new app. A restart calls it again.
using AppFactory = std::function<std::unique_ptr<Callbacks>()>;

/// An app that has been made and configured, and is ready for a Runner. Change `config` to override its defaults.
struct Launch {
  /// Makes the app and calls its `configure`.
  explicit Launch(AppFactory factory);

  /// Calls the app's `after_flags`, once. A Runner does, so this is only for what reads `config` before it, such as
  /// open_window.
  void settle();

  AppFactory make_app;             ///< For restarts.
  std::unique_ptr<Callbacks> app;  ///< The app.
  Config config;                   ///< What it asked for, with `name` and `title` filled in.
  bool settled = false;            ///< Whether `settle` has been called.
};

}  // namespace tactus
