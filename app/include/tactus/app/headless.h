#pragma once

#include <tactus/app/app.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace tactus {

/// What a Headless run changes of the app's own defaults.
struct HeadlessOptions {
  std::optional<std::uint64_t> seed{};                       ///< As `--seed`.
  std::optional<int> rate{};                                 ///< As `--rate`.
  std::optional<int> threads{};                              ///< As `--threads`.
  std::vector<std::pair<std::string, std::string>> flags{};  ///< The app's own, such as `{{"--level", "2"}}`.
  std::string script{};                                      ///< The text of an input script.
  std::string record{};                                      ///< A file to record to.
  std::string replay{};                                      ///< A recording to play; see HeadlessRun::to_end.
  bool check_determinism = false;                            ///< As `--check-determinism`.
  std::optional<bool> timeline{};                            ///< Whether Runner::seek and Runner::step_back work.
  std::function<void(Config&)> configure{};     ///< Changes any other setting. Only `after_flags` runs later.
  std::string load{};                           ///< A save to start from.
  std::optional<OnDivergence> on_divergence{};  ///< As `--on-divergence`.
};

/// The part of Headless that is the same for every app. What a callback throws comes out of the call that ran it.
class HeadlessRun {
 public:
  /// Makes the app and builds its scene.
  HeadlessRun(AppFactory make_app, const HeadlessOptions& options);
  HeadlessRun(const HeadlessRun&) = delete;
  HeadlessRun& operator=(const HeadlessRun&) = delete;
  ~HeadlessRun();

  /// Runs `count` steps, one a frame, and stops early if the run ends or pauses itself. If it is paused already, they
  /// are single steps. Returns whether the run goes on.
  bool steps(StepIndex count);
  /// Runs `count` frames of `length` host time each, with whatever steps fall due. Returns whether the run goes on.
  bool frames(std::int64_t count, Duration length);
  /// Steps until `done` holds, and returns whether it did within `limit` steps.
  bool until(const std::function<bool()>& done, StepIndex limit = 100000);
  /// Runs until a replay is over or the app calls Step::finish, and returns the status. Throws a Divergence if a replay
  /// departs from its recording, and an Error if there is no end within `limit` steps.
  int to_end(StepIndex limit = 10000000);
  /// Looks for a failure from the present state, or shrinks a replay's, as `--explore` does. See Runner::explore.
  ///
  ///     const Exploration found = run.explore(200000);
  ///     EXPECT_FALSE(found.failure) << found.failure->message << '\n' << found.script;
  [[nodiscard]] Exploration explore(StepIndex steps) { return explore(ExploreOptions{.steps = steps}); }
  /// Likewise, with a seed of its own or a file to record to.
  [[nodiscard]] Exploration explore(const ExploreOptions& options) { return runner().explore(options); }
  /// Ends the run and completes its recording, as the destructor does, but with any error thrown.
  void finish();

  void press(Key key);                   ///< Puts a key or button down, for the next frame and step.
  void release(Key key);                 ///< Lets it up.
  void tap(Key key);                     ///< Both.
  void inject(const InputEvent& event);  ///< Any other input, such as `cursor_at({640, 360})`.

  /// Sends an event to `App::event`, by default at the start of the next step.
  template <EventType T>
  PostId post(T event, const Post& options = {}) {
    return runner().poster().post(std::move(event), options);
  }

  [[nodiscard]] Runner& runner();                            ///< Control, figures and the timeline.
  [[nodiscard]] Scene& scene() { return runner().scene(); }  ///< The simulation.
  [[nodiscard]] Hash hash() { return runner().hash(); }      ///< Of the whole simulation, now.

 protected:
  /// With graphics, the app may use Dear ImGui's fonts and style.
  HeadlessRun(AppFactory make_app, const HeadlessOptions& options, const detail::Graphics* graphics);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// Runs a `T` for a test, with no window, no GL and no real time.
///
///     Headless<Bounce> run({.seed = 7});
///     run.tap(Key::space);
///     run.steps(120);
///     EXPECT_GT(run.scene().position(run.scene().find("ball")).y, 1);
template <std::derived_from<App> T>
class Headless : public HeadlessRun {
 public:
  /// Makes the app and builds its scene. `arguments` are copied, and go to its constructor.
  template <class... Arguments>
  explicit Headless(const HeadlessOptions& options = {}, Arguments... arguments)
      : HeadlessRun([=] { return std::make_unique<T>(arguments...); }, options, detail::graphics()) {}

  /// The app, until a restart makes another.
  [[nodiscard]] T& app() { return static_cast<T&>(runner().app()); }
};

}  // namespace tactus
