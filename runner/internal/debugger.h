#pragma once

#include <tactus/runner/runner.h>

#include "runner/internal/influences.h"
#include "runner/internal/state_tree.h"

namespace tactus {

class Presentation;

/// What hosts, the overlay and `--watch` can do to a Runner beyond its API. It is a handle: the Runner keeps the state.
class detail::Debugger {
 public:
  explicit Debugger(Runner& runner) : runner_(runner) {}

  [[nodiscard]] Presentation& presentation() const;

  /// The node that is outlined, and whose path is drawn. It stays chosen while it does not exist.
  [[nodiscard]] NodeId chosen() const;
  void choose(NodeId node) const;
  /// What changed its motion in the latest step. Null if that is not known, as for a step that ran before it was chosen
  /// until the next paused frame.
  [[nodiscard]] const StepAccount* account() const;
  /// A command: pauses just after the last large blow that it got, and chooses the giver. It needs the timeline.
  void trace_back() const;
  /// A line for each blow that has been traced.
  [[nodiscard]] std::span<const std::string> trail() const;

  /// With the edits that are waiting for a step.
  [[nodiscard]] std::vector<StateRow> state_rows(const StateQuery& query) const;
  /// Posts an edit, which is recorded. Throws if the text does not suit the value, or the past is being shown.
  void edit_value(ValueNumber number, std::string_view text) const;

  /// Runs a host's `work`. If that returns true it was loading, and its time counts as paused and is not discarded.
  void maybe_load(const std::function<bool()>& work) const;

  /// Pauses, with a Runner::pause_reason.
  void pause_for(std::string_view reason) const;
  /// Between frames: writes a complete recording of all that is known of the run, as far back as it can.
  void write_run(const std::filesystem::path& path) const;
  /// Between frames: the place in the run, the cameras, the chosen node and a ghost, for another build of the program.
  [[nodiscard]] Bytes handover() const;
  /// Between frames, for a paused replay of that run: plays it to that place and takes on the rest. With no bytes, it
  /// plays to just before the recording's last step. With `skips`, it leaves out what came before a restart or a load.
  void take_handover(std::span<const std::byte> handover, bool skips) const;
  /// Between frames: plays through a step that lies ahead, so that a failure there shows, and comes back. False if the
  /// history has no such step.
  [[nodiscard]] bool try_step(StepIndex step) const;
  /// Makes the run go on live from the end of its replay, with what is left of `script`.
  void go_live_at_end(std::vector<TimedInput> script) const;

  struct GhostStatus {
    bool here = false;       ///< Whether it reaches the present step.
    std::size_t pieces = 0;  ///< The meshes that differ from the present run's.
    bool shown = true;
  };
  /// Nothing if there is no ghost.
  [[nodiscard]] std::optional<GhostStatus> ghost() const;
  void show_ghost(bool shown) const;

 private:
  Runner& runner_;
};

using detail::Debugger;

}  // namespace tactus
