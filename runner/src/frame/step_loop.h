#pragma once

#include <tactus/runner/host.h>

#include "runner/src/frame/pacer.h"
#include "runner/src/frame/run_status.h"
#include "runner/src/match/prediction.h"

namespace tactus::detail {

/// Runs steps forwards, and pauses or ends the run when one of them says so or a recording is over.
class StepLoop {
 public:
  StepLoop(Session& session, Prediction& match, Pacer& pacer, RunStatus& status, const Host& host)
      : session_(session), match_(match), pacer_(pacer), status_(status), host_(host) {}

  /// Runs the steps that are due, enters them in `frame`, and sets the blend that they are drawn with.
  void run_due(FrameRecord& frame);
  /// Before the steps: takes in posts and turns, and rolls back for those that are late.
  void receive();
  /// The run is over, so nothing more arrives: leaves any match, and heeds a Step::finish that was waiting.
  void conclude();
  /// Goes on with a seek. With someone watching, a long one is spread over frames, which show how far it has got.
  void travel();
  /// Runs one step outside the ledger.
  void run_single();
  /// Pauses if the findings ask for that.
  void heed_findings();
  [[nodiscard]] StepIndex single_steps() const { return single_steps_; }

 private:
  bool may_step();
  void run_step();
  void run_due_in_match(FrameRecord& frame);
  void heed_finish();

  Session& session_;
  Prediction& match_;
  Pacer& pacer_;
  RunStatus& status_;
  const Host& host_;
  StepIndex single_steps_ = 0;
};

}  // namespace tactus::detail
