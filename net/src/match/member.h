#pragma once

#include "net/src/wire/connection.h"
#include "runner/internal/allowance.h"

namespace tactus {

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
