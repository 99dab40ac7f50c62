#pragma once

#include <set>

#include "runner/src/match/match_history.h"
#include "runner/src/match/own_turns.h"

namespace tactus::detail {

/// A Runner's side of a match. While it is attached it runs the steps in place of the session's playhead, whose
/// timeline starts afresh unless the match never began.
class Prediction final : public SharedRun {
 public:
  Prediction(Session& session, const Config& config) : session_(session), config_(config) {}

  void check_ready() const override;
  [[nodiscard]] bool bound() const override { return expected_ > 0 ? last_expected_ == Then::in_match : attached(); }
  void attach(std::shared_ptr<MatchDriver> driver) override;
  [[nodiscard]] MatchDriver* driver() const override { return driver_.get(); }
  [[nodiscard]] bool attached() const override { return history_.has_value(); }
  void detach() override;
  void begin() override;
  void adopt(const Save& save, const std::optional<RunEnd>& its_end) override;
  void seat(std::vector<PlayerId> players, StepIndex step) override;
  void add(const Turn& turn) override { history_->add(turn); }
  void confirm(StepIndex step) override { history_->confirm(step); }
  void run_out() override { runs_out_ = history_->pace().may_end = true; }
  void set_pace(const Pace& pace) override { history_->pace() = pace; }
  [[nodiscard]] std::vector<Turn> take_own_turns() override { return std::exchange(unsent_, {}); }
  [[nodiscard]] StepIndex own_turns_end() const override;
  [[nodiscard]] std::vector<StateCheck> take_checks() override;
  [[nodiscard]] std::optional<RunEnd> end() override { return history_->end(); }
  [[nodiscard]] Save save(std::optional<StepIndex> step, Assets assets) override;
  [[nodiscard]] std::vector<Turn> turns_from(StepIndex step) const override { return history_->turns_from(step); }
  void try_edit(const FieldEdit& edit) override;
  [[nodiscard]] StepIndex step() const override { return session_.clock().step(); }
  [[nodiscard]] StepIndex confirmed_step() const override { return history_->begun() ? history_->settled() : step(); }
  [[nodiscard]] StepIndex room() const override;
  [[nodiscard]] int rate() const override { return session_.clock().rate(); }
  [[nodiscard]] std::vector<PlayerId> players() const override { return session_.stepper().simulation().players(); }
  [[nodiscard]] StepIndex take_rollback_depth() override { return history_->take_depth(); }

  /// A command of a match is waiting, and has begun to run.
  void expect(Then then) {
    last_expected_ = then;
    ++expected_;
  }
  void begin_expected() { --expected_; }
  [[nodiscard]] bool begun() const { return attached() && history_->begun(); }

  /// Runs `look` in the confirmed state, or with no match in the present one.
  void at_confirmed_step(const std::function<void()>& look) { begun() ? history_->at_settled(look) : look(); }

  /// The rest is for the frame, while it is attached. Before the steps: hears from the peers, and rolls back.
  void receive(Duration now);
  [[nodiscard]] double speed() const { return history_->pace().speed; }
  void advance();
  /// After the steps. It detaches if the match is over, and returns a status if the run is too.
  [[nodiscard]] std::optional<int> send(Duration now);

  /// Once a match for each command, since an app may give one in every frame.
  void warn_of_refusal(std::string_view command);
  [[nodiscard]] Hash confirmed_hash();
  /// Of all its matches.
  [[nodiscard]] MatchHistory::Counts counts() const;

 private:
  void leave_timeline();
  void make_own_turns(StepIndex end);

  Session& session_;
  const Config& config_;
  std::shared_ptr<MatchDriver> driver_;
  std::optional<MatchHistory> history_;
  std::optional<std::pair<std::vector<PlayerId>, StepIndex>> seats_;  // Until its turns begin.
  std::optional<OwnTurns> own_;
  std::vector<Turn> unsent_;
  std::vector<PostId> timed_alone_;  // Before the match, by a clock that the host's state takes the place of.
  bool runs_out_ = false;
  bool was_at_end_ = false;  // In the frame before.
  int expected_ = 0;
  Then last_expected_ = Then::alone;
  std::set<std::string, std::less<>> refused_;
  MatchHistory::Counts earlier_counts_;
};

}  // namespace tactus::detail
