#pragma once

#include "net/src/wire/connection.h"

namespace tactus {

/// So much a second, of which some can be saved up.
class Allowance {
 public:
  Allowance(double a_second, double most) : a_second_(a_second), most_(most), left_(most) {}

  /// False if there is not that much left.
  [[nodiscard]] bool spend(double amount, double at_seconds) {
    left_ = std::min(left_ + std::max(at_seconds - at_, 0.0) * a_second_, most_);
    at_ = at_seconds;
    if (amount > left_) return false;
    left_ -= amount;
    return true;
  }

 private:
  double a_second_;
  double most_;
  double left_;
  double at_ = 0;
};

/// A guest, as its host knows it, and the limits that it must keep to. The checks throw an Error that says which it
/// broke.
struct Member {
  enum class Stage { greeted, loading, ready, seated };

  /// The most that it may send of its own state, in a desync's report.
  static constexpr SaveLimits report_limits{.file_bytes = 16U << 20U, .memory_bytes = 128U << 20U};

  void check_message(std::size_t bytes, Duration now);
  void check_request_for_state(Duration now);
  /// `end` is the first step that it cannot have reached yet.
  void check_turn(const Turn& turn, StepIndex end, detail::SharedRun& run);
  [[nodiscard]] bool plays() const { return stage == Stage::seated && !status.players.empty(); }

  wire::Connection connection;
  wire::Challenge challenge;
  Duration heard_at{};
  Stage stage = Stage::greeted;
  PeerStatus status{};
  StepIndex through = 0;  ///< It has no more turns for the steps before this one.
  StepIndex seated_at = 0;
  StepIndex awaited = 0;     ///< The step that the match has been waiting for it to close,
  Duration awaited_since{};  ///< and since when.
  std::optional<Save> reported{};
  // A stall of the host's lets several seconds' worth come at once.
  Allowance messages{2000, 40'000};
  Allowance bytes{1U << 20U, 32U << 20U};
  Allowance states{2, 8};
  Allowance turn_bytes{turn_limits::bytes_a_second, turn_limits::bytes_in_step + 1};  ///< In simulation time.
};

}  // namespace tactus
