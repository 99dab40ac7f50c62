#include "runner/src/match/prediction.h"

#include "runner/internal/setting_checks.h"
#include "runner/src/step/edits.h"

namespace tactus::detail {

void Prediction::check_ready() const {
  check_engine_of_match(session_.stepper().engine());
  if (session_.feed().replay() != nullptr) throw UsageError("a replay cannot be in a match: take over first");
  if (session_.playhead().idles()) throw UsageError("a run whose step has called finish() cannot be in a match");
  if (session_.feed().rate(session_.clock()) != rate()) {
    throw UsageError("a change of rate is waiting for a step: let one run before the match");
  }
  if (step() > 0 && config_.stop_after_steps && step() >= *config_.stop_after_steps) {
    throw UsageError(concat("in a match --steps is the step to end at, and this run is at step ", step(), " already"));
  }
  if (session_.scribe().baker() != nullptr)
    throw UsageError("a match cannot be baked as it goes: record it, and bake the replay");
}

void Prediction::attach(std::shared_ptr<MatchDriver> driver) {
  driver_ = std::move(driver);
  history_.emplace(session_, config_);
  runs_out_ = was_at_end_ = false;
  refused_.clear();
  session_.feed().collect_in_match();
  timed_alone_ = step() > 0 ? session_.feed().queue().timed_posts() : std::vector<PostId>();
}

void Prediction::detach() {
  if (!attached()) return;
  const bool had_begun = history_->begun();
  std::exception_ptr thrown;
  try {
    driver_->leave();
    if (had_begun) history_->rewind();
  } catch (...) {
    thrown = std::current_exception();
  }
  earlier_counts_ = counts();
  history_.reset();
  if (had_begun) {
    const std::optional<StepFailure> failure = session_.findings().failure();
    session_.playhead().begin_take();
    if (failure) session_.findings().set_failure(*failure);
    session_.keep_local_players(own_ ? own_->players() : std::vector<PlayerId>());
    session_.user().reconcile(session_.stepper().simulation().input());
    session_.feed().queue().set_edits_under_way({});
  }
  own_.reset();
  seats_.reset();
  unsent_.clear();
  if (thrown) std::rethrow_exception(thrown);
}

void Prediction::leave_timeline() {
  session_.take_over();
  session_.cues().confirm_before(std::numeric_limits<StepIndex>::max());
  session_.playhead().begin_take();
}

void Prediction::begin() {
  leave_timeline();
  history_->begin(step());
}

void Prediction::adopt(const Save& save, const std::optional<RunEnd>& its_end) {
  Stepper& stepper = session_.stepper();
  const StoredRun run = open_save(save, config_.save_limits);
  const StepIndex first = run.summary.step;
  const bool begun = history_->begun();
  if (config_.stop_after_steps && first > config_.stop_after_steps) {
    fail("the match is at step ", first, " already, beyond the ", *config_.stop_after_steps,
         " that this run is to end at");
  }
  if (!begun && first == step() && run.summary.hash == stepper.hash().whole()) return begin();
  if (first < history_->turns_start() || run.summary.rate != rate()) fail("the host's save does not fit this match");

  if (!begun) leave_timeline();
  const Keyframe before = stepper.save();
  const Simulation::Places predicted = stepper.simulation().places();
  try {
    stepper.adopt(run, config_.save_limits, Presentation::Restore::staged);
    if (rate() != run.summary.rate) fail("the host's save does not fit this match");
  } catch (...) {
    stepper.restore(before);
    throw;
  }
  // The cues of steps that were settled have come already.
  const StepIndex heard = begun ? history_->settled() : first;
  session_.cues().doubt_from(heard);
  session_.cues().withdraw_doubted(stepper.scene().visuals());
  if (begun) session_.scribe().cut_at(first);
  if (begun || !session_.scribe().start_over_if_empty()) session_.scribe().begin_take(TakeStart::load);
  const bool finished = its_end && its_end->last.step == first && its_end->cause == RunEnd::Cause::finish;
  history_->begin(heard, finished ? std::optional(its_end->status) : std::nullopt);
  if (!begun) {
    for (const PostId post : timed_alone_) session_.feed().queue().mailbox()->cancel(post);
    return;
  }
  // Back to where it was, so that a heal is a correction like any other.
  const StepIndex present = before.scene.clock().step();
  while (step() < present && room() > 0) history_->advance();
  if (step() == present) stepper.presentation().smooth_correction(predicted);
}

void Prediction::seat(std::vector<PlayerId> players, StepIndex step) {
  seats_ = {std::move(players), step};
  // Its players start with nothing held.
  session_.user().drop_all();
  session_.user().reconcile(InputContext());
}

StepIndex Prediction::own_turns_end() const { return own_ ? own_->end() : seats_ ? seats_->second : 0; }

void Prediction::make_own_turns(StepIndex end) {
  if (seats_ && seats_->second < end) {
    own_.emplace(session_.feed(), std::move(seats_->first), session_.clock().at_step(seats_->second));
    seats_.reset();
  }
  while (own_ && own_->end() < end) {
    Turn turn = own_->next();
    history_->add(turn);
    if (!turn.items.empty()) unsent_.push_back(std::move(turn));
  }
}

std::vector<StateCheck> Prediction::take_checks() {
  history_->update();
  return history_->take_checks();
}

Save Prediction::save(std::optional<StepIndex> step, Assets assets) {
  return history_->save(step, assets == Assets::held ? Stepper::SetupAssets::held : Stepper::SetupAssets::left_out);
}

void Prediction::try_edit(const FieldEdit& edit) {
  with_edits(session_.stepper().app_state(), {&edit.field, 1}, [] {});
}

void Prediction::receive(Duration now) {
  session_.findings().mark_log(step());
  session_.feed().collect_in_match();
  if (history_->pace().spectates) session_.feed().queue().drop_untimed();
  if (!own_ && !seats_ && history_->begun()) session_.user().drop_all();
  driver_->receive(now);
  if (!attached() || !history_->begun()) return;
  // A seat may have come for a step that has run.
  if (!runs_out_) make_own_turns(step());
  history_->update();
}

StepIndex Prediction::room() const {
  if (!history_->begun()) return 0;
  const StepIndex end =
      std::min({history_->confirmed() + (runs_out_ ? 0 : history_->pace().window), history_->barrier(),
                config_.stop_after_steps.value_or(std::numeric_limits<StepIndex>::max())});
  return std::max<StepIndex>(end - step(), 0);
}

void Prediction::advance() {
  if (!runs_out_) make_own_turns(step() + 1 + history_->pace().input_delay);
  history_->advance();
}

std::optional<int> Prediction::send(Duration now) {
  driver_->send(now);
  if (!attached() || !history_->begun()) return std::nullopt;
  history_->update();
  if (own_) session_.feed().queue().set_edits_under_way(own_->edits_from(step()));
  const std::optional<RunEnd> end = history_->end();
  // The others may need its word on the next step, to know that it fails.
  if (end && !runs_out_) make_own_turns(step() + 1);
  const bool at_end = end && end->cause != RunEnd::Cause::failure;
  // Not in the first frame there, so that `update` gets the last cues.
  if (std::exchange(was_at_end_, at_end) && at_end && history_->pace().may_end) {
    detach();
    return end->status;
  }
  if (runs_out_ && !at_end && step() >= history_->confirmed() && room() == 0) detach();
  return std::nullopt;
}

void Prediction::warn_of_refusal(std::string_view command) {
  if (!refused_.emplace(command).second) return;
  config_.log.warn(concat("Runner::", command, " is refused in a match, where all peers must run the same steps"));
}

Hash Prediction::confirmed_hash() {
  return history_->begun() ? history_->settled_hash() : session_.stepper().hash().whole();
}

MatchHistory::Counts Prediction::counts() const {
  const MatchHistory::Counts own = attached() ? history_->counts() : MatchHistory::Counts();
  return {earlier_counts_.rollbacks + own.rollbacks, earlier_counts_.rerun_steps + own.rerun_steps};
}

}  // namespace tactus::detail
