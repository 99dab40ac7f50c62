#pragma once

#include <array>

#include "net/src/wire/messages.h"

namespace tactus::wire {

/// Measures a connection's round trip, loss and traffic.
class LinkMeter {
 public:
  /// Gives an outgoing packet its number and its echo.
  void stamp(Packet& packet, Duration now);
  /// Returns whether it is the latest so far.
  bool note(const Packet& packet, Duration now);
  void count_sent(std::size_t bytes) { bytes_sent_ += static_cast<std::int64_t>(bytes) + header_bytes; }
  void count_received(std::size_t bytes) { bytes_received_ += static_cast<std::int64_t>(bytes) + header_bytes; }

  /// The median of the latest round trips, so that a stall does not show in it.
  [[nodiscard]] Duration ping() const { return ping_; }
  [[nodiscard]] std::optional<Duration> heard_at() const { return heard_at_; }
  /// Enters the other side's figures for the time since the last call.
  void report(Duration period, PeerStatus& other);

 private:
  static constexpr std::int64_t header_bytes = 38;  // IPv4's, UDP's and ENet's.

  std::array<Duration, 512> sent_at_{};  // By number, round and round.
  std::uint64_t sent_ = 0;
  std::uint64_t latest_ = 0;
  std::optional<Duration> heard_at_;
  std::vector<Duration> round_trips_;
  Duration ping_{};
  std::uint64_t latest_at_report_ = 0;
  std::uint64_t packets_ = 0;
  std::int64_t bytes_sent_ = 0;
  std::int64_t bytes_received_ = 0;
};

}  // namespace tactus::wire
