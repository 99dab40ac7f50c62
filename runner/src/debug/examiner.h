#pragma once

#include "runner/src/debug/accountant.h"
#include "runner/src/debug/blows.h"
#include "runner/src/step/session.h"

namespace tactus {

/// Follows the chosen node: what changed its motion in the latest step, its path, and the blows that led there. It
/// keeps no log of other bodies. What it has not seen, it gets by running the past again, which changes nothing.
class Examiner final : public Accountant {
 public:
  explicit Examiner(detail::Session& session) : session_(session) {}

  /// A default id chooses nothing. The node is outlined.
  void choose(NodeId node);
  /// Of the step before the present one. Null if that is not known.
  [[nodiscard]] const StepAccount* account();
  /// Where it was just before each step, as far as is known.
  [[nodiscard]] const std::map<StepIndex, Vec3>& path();

  /// Whether the latest steps have run without it, and can be run again.
  [[nodiscard]] bool behind();
  void catch_up();

  /// Goes back to just after the last large blow that the node got, and chooses the body that gave it, if one did.
  void trace_back();
  /// A line for each blow that has been traced since the user last chose.
  [[nodiscard]] std::span<const std::string> trail() const { return trail_; }

 private:
  // Where the last trace has led.
  struct Arrived {
    StepIndex blow = 0;
    StepIndex present = 0;
    std::vector<NodeId> struck;  // In that step; none if the app gave the blow.
  };

  void settle(const StepAccount& account, std::optional<Vec3> position) override;
  void follow(NodeId node);
  /// Forgets what belongs to a history that no longer counts.
  void keep_up();
  [[nodiscard]] StepIndex step() const { return session_.clock().step(); }
  [[nodiscard]] std::vector<StepAccount> accounts_of(StepIndex first, StepIndex end);
  [[nodiscard]] std::optional<Blow> search(StepIndex end, std::span<const NodeId> struck);

  detail::Session& session_;
  std::optional<StepAccount> account_;
  std::map<StepIndex, Vec3> path_;
  std::optional<std::pair<StepIndex, StepIndex>> caught_up_;  // The steps that it last ran for the path.
  std::vector<StepAccount>* collected_ = nullptr;
  std::vector<std::string> trail_;
  std::optional<Arrived> arrived_;
  std::uint64_t revision_ = 0;
  std::uint64_t takes_ = 0;
};

}  // namespace tactus
