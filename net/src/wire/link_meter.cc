#include "net/src/wire/link_meter.h"

namespace tactus::wire {

void LinkMeter::stamp(Packet& packet, Duration now) {
  packet.number = ++sent_;
  sent_at_[sent_ % sent_at_.size()] = now;
  packet.echo = latest_;
  const auto held = std::chrono::duration_cast<std::chrono::milliseconds>(now - heard_at_.value_or(now));
  packet.held_ms = static_cast<std::uint32_t>(std::clamp<std::int64_t>(held.count(), 0, UINT32_MAX));
}

bool LinkMeter::note(const Packet& packet, Duration now) {
  constexpr std::size_t samples = 31;
  ++packets_;
  if (packet.number <= latest_) return false;
  latest_ = packet.number;
  heard_at_ = now;
  if (packet.echo == 0 || packet.echo > sent_ || sent_ - packet.echo >= sent_at_.size()) return true;
  if (round_trips_.size() == samples) round_trips_.erase(round_trips_.begin());
  const Duration since_sent = now - sent_at_[packet.echo % sent_at_.size()];
  round_trips_.push_back(std::max<Duration>(since_sent - std::chrono::milliseconds(packet.held_ms), Duration::zero()));
  std::array<Duration, samples> sorted{};
  std::partial_sort_copy(round_trips_.begin(), round_trips_.end(), sorted.begin(), sorted.end());
  ping_ = sorted[round_trips_.size() / 2];
  return true;
}

void LinkMeter::report(Duration period, PeerStatus& other) {
  const auto a_second = [&](std::int64_t& bytes) {
    return std::llround(static_cast<double>(std::exchange(bytes, 0)) / to_seconds(period));
  };
  const auto due = static_cast<float>(latest_ - std::exchange(latest_at_report_, latest_));
  const auto come = static_cast<float>(std::exchange(packets_, 0));
  other.ping = ping_;
  other.loss = due > 0 ? std::max(1 - come / due, 0.0f) : 1;
  other.bytes_sent = a_second(bytes_received_);
  other.bytes_received = a_second(bytes_sent_);
}

}  // namespace tactus::wire
