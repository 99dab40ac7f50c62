#pragma once

#include <tactus/runner/runner.h>

#include "runner/internal/arrival.h"

// Where a match meets a Runner. The Runner predicts, rolls back and confirms, and knows nothing of peers; the match
// tells it what the others did and how far that is known, and knows nothing of keyframes.
namespace tactus {

/// One thing that a player did, or the host's word that one joins or leaves.
struct TurnItem {
  PlayerId player{};
  Duration offset{};  ///< From the step's first instant.
  decltype(Arrival::what) what{};
};

/// What one peer has for one step.
struct Turn {
  StepIndex step = 0;
  std::vector<TurnItem> items{};

  void state(State& state);  ///< For the wire, and so is in net/.
};

/// The hash of the confirmed state just before a step.
struct StateCheck {
  StepIndex step = 0;
  Hash hash{};

  void state(State& state);  ///< Likewise.
  friend bool operator==(const StateCheck&, const StateCheck&) = default;
};

/// Where a run stops, once all turns up to there are known.
struct RunEnd {
  enum class Cause { step_limit, finish, failure };

  StateCheck last{};  ///< For a failure, the state before the step that fails.
  Cause cause = Cause::step_limit;
  int status = 0;

  void state(State& state);  ///< Likewise.
  friend bool operator==(const RunEnd&, const RunEnd&) = default;
};

namespace detail {

/// A match, as its Runner drives it.
class MatchDriver {
 public:
  virtual ~MatchDriver() = default;

  /// Once a frame each, before and after the steps, with the time of the Runner's clock.
  virtual void receive(Duration now) = 0;
  virtual void send(Duration now) = 0;
  /// The run is about to go on alone, or to end, at its confirmed step. No other call follows.
  virtual void leave() = 0;
};

/// A Runner, as its match drives it.
class SharedRun {
 public:
  /// Each Runner has one.
  static SharedRun& of(const Runner& runner);
  enum class Then { in_match, alone };
  /// Runs `command` as the Runner's own are run: at once between frames, and otherwise before the next steps.
  static void give(Runner& runner, std::function<void()> command, Then then);

  virtual ~SharedRun() = default;

  /// Throws a UsageError unless this run could be in a match.
  virtual void check_ready() const = 0;
  /// Whether it is in one, once the commands that are waiting have run.
  [[nodiscard]] virtual bool bound() const = 0;
  /// From now on no step runs until `begin`. The driver is kept until the next one comes.
  virtual void attach(std::shared_ptr<MatchDriver> driver) = 0;
  /// Null if it never had one.
  [[nodiscard]] virtual MatchDriver* driver() const = 0;
  [[nodiscard]] virtual bool attached() const = 0;
  /// Goes back to the confirmed step, and on alone.
  virtual void detach() = 0;

  /// Begins at the present state, which counts as confirmed.
  virtual void begin() = 0;
  /// Begins at that state, or goes on from it in place of its own. Throws, and changes nothing, if it cannot. A save
  /// does not say whether its run has finished there, so `its_end` does.
  virtual void adopt(const Save& save, const std::optional<RunEnd>& its_end) = 0;
  /// This machine's input counts from `step` on, as these players'.
  virtual void seat(std::vector<PlayerId> players, StepIndex step) = 0;
  /// What someone else has for a step that is not confirmed yet. The host adds its own changes of players too.
  virtual void add(const Turn& turn) = 0;
  /// All turns for the steps before this one have been added.
  virtual void confirm(StepIndex step) = 0;
  /// Nothing beyond what is confirmed is going to come. It runs up to there, and then detaches.
  virtual void run_out() = 0;

  /// How a match has its steps run.
  struct Pace {
    StepIndex input_delay = 0;
    StepIndex window = 0;          ///< The most steps beyond the confirmed one.
    StepIndex between_checks = 1;  ///< The same for all peers, and throughout.
    double speed = 1;              ///< Multiplies the time scale.
    bool may_end = false;          ///< If not, it waits at its `end`.
    bool awaits_save = false;      ///< It then keeps all turns, since that save may be old when it has come.
    bool spectates = false;        ///< If not, its posts wait for its seat.
  };
  virtual void set_pace(const Pace& pace) = 0;

  /// Since the last call, in order of step. Steps in which nothing happened have none.
  [[nodiscard]] virtual std::vector<Turn> take_own_turns() = 0;
  /// It has no more for the steps before this one.
  [[nodiscard]] virtual StepIndex own_turns_end() const = 0;
  /// Those since the last call. Every peer has them for the same steps.
  [[nodiscard]] virtual std::vector<StateCheck> take_checks() = 0;
  /// Nothing until it is there.
  [[nodiscard]] virtual std::optional<RunEnd> end() = 0;

  /// Whether a save has the assets that `setup` made.
  enum class Assets { left_out, held };
  /// Of the confirmed state before a recent step, if it can still reach that. Otherwise of the latest one.
  [[nodiscard]] virtual Save save(std::optional<StepIndex> step, Assets assets) = 0;
  /// All turns for this step and later ones. It keeps them for some seconds.
  [[nodiscard]] virtual std::vector<Turn> turns_from(StepIndex step) const = 0;
  /// Throws if a step could not take it.
  virtual void try_edit(const FieldEdit& edit) = 0;

  [[nodiscard]] virtual StepIndex step() const = 0;
  [[nodiscard]] virtual StepIndex confirmed_step() const = 0;
  /// How many steps may run before more is confirmed.
  [[nodiscard]] virtual StepIndex room() const = 0;
  [[nodiscard]] virtual int rate() const = 0;
  /// Those who will be in the next step, unless they leave.
  [[nodiscard]] virtual std::vector<PlayerId> players() const = 0;
  /// The steps of the deepest rollback since the last call.
  [[nodiscard]] virtual StepIndex take_rollback_depth() = 0;
};

}  // namespace detail

/// What one peer may send. Its own Runner keeps to this, and refuses what is more.
namespace turn_limits {
inline constexpr std::size_t items_in_step = 256;
inline constexpr std::size_t bytes_in_step = 8192;
inline constexpr std::size_t bytes_a_second = 65536;
/// Each way. No stick is finer than this, and it then takes one byte.
inline constexpr int stick_positions = 127;
/// As the limits count it.
std::size_t bytes_of(const TurnItem& item);
}  // namespace turn_limits

}  // namespace tactus
