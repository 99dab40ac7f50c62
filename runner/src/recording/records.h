#pragma once

#include <tactus/render/camera.h>

#include <array>
#include <bitset>
#include <map>

#include "core/internal/field_names.h"
#include "runner/internal/arrival.h"
#include "runner/src/save/stored_run.h"
#include "scene/internal/simulation.h"
#include "scene/internal/survey.h"

// What a recording holds, as the runner uses it, whichever format stores it.
namespace tactus {

/// The hash of a state, and enough of each part's to say which ones differ.
struct RecordedHashes {
  Hash whole{};
  std::array<std::uint16_t, state_part_names.size()> parts{};
  /// Tells a change of motion from one of looks. Format 1 has none.
  std::optional<PlacementDigest> placement{};
  /// If not, it is from one of format 2's short records. That leaves out the clock's part, which follows from the steps
  /// before. If it has a placement, it also leaves out the graph's part and the placement's scenery.
  bool full = true;

  static RecordedHashes of(const StateHashes& hashes, const Simulation& simulation);
  /// The parts that are known to differ.
  [[nodiscard]] std::bitset<state_part_names.size()> differing_parts(const RecordedHashes& other) const;
  /// Such as "the state differs in: graph, physics"; nothing if they are equal.
  [[nodiscard]] std::optional<std::string> difference(const RecordedHashes& other) const;
};

/// What the user or the app told the runner. A replay does not repeat these: none of them changes a result. Files
/// hold the numbers, so a new one goes at the end.
enum class Command : std::uint8_t { pause, resume, single_step, seek, max_steps, time_scale, frame_budget, take_over };

struct RecordedCommand {
  Command command = Command::pause;
  StepIndex step = 0;
  double value = 0;

  void state(State& state);
};

/// What a take begins with. Files hold the numbers.
enum class TakeStart : std::uint8_t {
  launch,
  reset,
  restart,
  load,  ///< `setup`, and then a keyframe. Only such a take starts at another step than 0.
};

/// Steps in a row, with all that is known of them.
class Stretch {
 public:
  Stretch() = default;
  explicit Stretch(StepIndex first) : first_(first) {}

  [[nodiscard]] StepIndex end() const { return first_ + std::ssize(hashes_) - 1; }
  /// Empty if nothing arrived.
  [[nodiscard]] const Arrivals& arrivals(StepIndex step) const;
  [[nodiscard]] const std::map<StepIndex, Arrivals>& all_arrivals() const { return arrivals_; }
  /// Of the state just before `step`, which is from the first to the end.
  [[nodiscard]] const std::optional<RecordedHashes>& hashes(StepIndex step) const { return hashes_[step - first_]; }
  [[nodiscard]] std::optional<View> view(StepIndex step) const;
  [[nodiscard]] std::int64_t commands() const { return commands_; }

  /// These take what a file says, and throw if it is impossible.
  void add_step(Arrivals arrivals);
  void set_hashes(const RecordedHashes& hashes) { hashes_.back() = hashes; }
  void set_view(View view);
  void count_command() { ++commands_; }
  /// The steps from `step` on no longer count.
  void branch(StepIndex step);

 private:
  StepIndex first_ = 0;
  std::map<StepIndex, Arrivals> arrivals_;
  std::map<StepIndex, View> views_;  // From that step on.
  std::vector<std::optional<RecordedHashes>> hashes_{std::nullopt};
  std::int64_t commands_ = 0;
  Arrivals nothing_;
};

/// A part of a file that can be read by itself, and gives one Stretch.
struct Segment {
  std::uint64_t offset = 0;
  std::optional<TakeStart>
      opens{};  ///< If it begins a take. Otherwise it takes the place of the steps from `first` on.
  StepIndex first = 0;
  StepIndex end = 0;
  bool has_keyframe = false;  ///< Of the state before `first`.

  void state(State& state);
  friend bool operator==(const Segment&, const Segment&) = default;
};

/// Which of a file's packs of assets.
enum class PackNumber : std::uint32_t {};

/// Where things are in a file.
struct RecordingIndex {
  std::vector<Segment> segments;
  std::map<PackNumber, std::uint64_t> packs;
  FieldNames fields;  ///< Of the app's state, as far as the run has shown them.

  void state(State& state);
};

/// Words for the state that `steps` steps have led to: "before step 0" or "step 411".
std::string moment_after(StepIndex steps);

}  // namespace tactus
