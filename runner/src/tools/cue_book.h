#pragma once

#include <tactus/runner/cue.h>

#include <map>
#include <variant>

#include "scene/internal/presentation.h"

namespace tactus {

/// Makes what steps give to presentation happen once, however often they run: cues, decor, log lines, and the first
/// firing of an event. Each is known by its step and a hash. A rollback puts those of its steps in doubt, running the
/// steps again clears those that they give again, and the rest are withdrawn.
class CueBook final : public DecorGate {
 public:
  /// Why a step is being run.
  enum class Occasion {
    silent,     ///< A seek or a check. Nothing comes of it.
    certain,    ///< No rollback can reach it.
    watched,    ///< The past is being played.
    predicted,  ///< For the first time or in a rollback, and it may run again.
  };

  struct Lists {
    std::vector<Cue> fresh;
    std::vector<Cue> withdrawn;
    std::vector<Cue> confirmed;
  };

  /// For all that follows.
  void begin_step(StepIndex step, Occasion occasion) {
    step_ = step;
    occasion_ = occasion;
  }
  void add(Duration time, EventData data);
  void offer(Hash what, const std::function<DecorId()>& add) override;
  /// Whether an earlier run of this step has not had this event.
  [[nodiscard]] bool is_news(const EventData& event, Duration time, Source source);
  /// Likewise a line of the log.
  [[nodiscard]] bool is_news(std::string_view line) { return is_news({.fields = std::string(line)}, {}, {}); }

  void doubt_from(StepIndex step);
  void withdraw_doubted(Visuals& visuals);
  void confirm_before(StepIndex step);

  /// Once a frame, after the steps: what has happened since the last call becomes `shown`.
  void publish();
  [[nodiscard]] const Lists& shown() const { return hidden_ ? nothing_ : shown_; }
  /// For a picture that is outside any frame.
  void set_hidden(bool hidden) { hidden_ = hidden; }

 private:
  using Entries = std::multimap<std::pair<StepIndex, Hash>, std::variant<std::monostate, Cue, DecorId>>;

  /// Whether it was in doubt.
  bool clear_doubt(Hash what);

  StepIndex step_ = 0;
  Occasion occasion_ = Occasion::silent;
  Entries standing_;  // Not confirmed yet.
  Entries doubted_;
  Lists gathered_;
  Lists shown_;
  Lists nothing_;
  bool hidden_ = false;
  std::uint64_t cues_ = 0;
};

}  // namespace tactus
