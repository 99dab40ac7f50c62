#pragma once

#include <tactus/core/random.h>
#include <tactus/runner/findings.h>
#include <tactus/scene/events.h>
#include <tactus/scene/input.h>

#include <functional>
#include <optional>
#include <vector>

namespace tactus {

class Scene;

/// What `App::improvise` gets while the app is being explored: a chance to post what `update` or `ui` might have.
///
///     void improvise(Improvisation& now) override { now.post(Shot{now.random.direction()}); }
class Improvisation {
 public:
  /// Posts go to `events`.
  Improvisation(Scene& its_scene, Random& its_random, std::vector<EventData>& events)
      : scene(its_scene), random(its_random), events_(events) {}

  Scene& scene;    ///< To read. A change throws.
  Random& random;  ///< The explorer's own source. Take every choice from it, so that exploring repeats.

  /// Sends an event to `App::event` at the start of the next step.
  template <EventType T>
  void post(T event) {
    events_.push_back(EventData::of(std::move(event)));
  }

 private:
  std::vector<EventData>& events_;
};

/// How far exploring has got.
struct ExploreProgress {
  StepIndex steps = 0;         ///< Spent looking.
  std::int64_t novelties = 0;  ///< The different places, contacts and values that it has reached.
  std::optional<std::int64_t>
      inputs{};  ///< Once it has a failure and is shrinking it: the fewest that cause it so far.
};

/// What Runner::explore does.
struct ExploreOptions {
  StepIndex steps = 100000;             ///< The most that it spends looking. Shrinking has a budget of its own.
  std::optional<std::uint64_t> seed{};  ///< Of the explorer's choices. By default the run's.
  std::optional<StepIndex> longest{};   ///< The most steps in any one run.
  std::string record{};                 ///< Where a failure's recording goes. With no failure the file is left alone.
  /// Plays a minute at a time from the start and learns only the controls, to show what branching is worth.
  bool blind = false;
  /// Called often, on the caller's thread. Returning false ends it early, with what it has.
  std::function<bool(const ExploreProgress&)> progress{};
};

/// What Runner::explore found.
struct Exploration {
  std::optional<StepFailure> failure{};  ///< As the shrunk run has it. Nothing if it found none.
  std::vector<TimedInput> inputs{};      ///< The keys, mouse and gamepads of that run.
  std::int64_t events = 0;               ///< The posts, edits and changes of rate that it needs besides.
  std::string script{};                  ///< Those inputs as an input script, with the rest as comments.
  StepIndex steps = 0;                   ///< Spent looking.
  StepIndex shrinking_steps = 0;         ///< Spent shrinking.
  std::int64_t novelties = 0;            ///< As in ExploreProgress.
  StepIndex deepest = 0;                 ///< The steps in the longest run that it played.
  /// What it saw the app read or react to, such as "space", "left_x" or "cursor".
  std::vector<std::string> controls{};
  bool from_setup =
      true;  ///< Whether the failing run starts where `setup` ends. If not, only its recording repeats it.
};

}  // namespace tactus
