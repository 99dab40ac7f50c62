#pragma once

#include <deque>
#include <map>

#include "net/src/wire/link_meter.h"
#include "net/src/wire/messages.h"

namespace tactus::wire {

/// One end of the talk between a host and a guest: reliable messages, saves in parts, and a stream of entries each way.
///
/// The streams are in order and complete, but ride on packets that may be lost. Each entry is in three packets running,
/// so that a loss costs no round trip, and in more only if it is still not acknowledged a round trip later.
class Connection {
 public:
  /// Packets go at most this often, unless they have a button's press or the like.
  Connection(Transport& transport, ConnectionId id, Duration between_packets)
      : transport_(transport), id_(id), between_packets_(between_packets) {}

  [[nodiscard]] ConnectionId id() const { return id_; }
  [[nodiscard]] LinkMeter& meter() { return meter_; }

  void say(Message message);
  void send_save(const Save& save);
  void push(Entry entry);
  /// Once a frame.
  void send_stream(Duration now, const Standing& own);
  /// Sends what is left of the stream reliably, then the reason, and closes.
  void hang_up(const std::optional<Standing>& own, std::string reason);

  /// The next two throw an Error if the other side breaks a rule. Returns the entries that are next in order.
  [[nodiscard]] std::vector<Entry> receive(Packet packet, Duration now);
  /// Returns the save, once it is whole.
  [[nodiscard]] std::optional<Save> receive(const SavePart& part, std::uint64_t most_bytes);

  /// `through` is true of the entries that have been returned.
  [[nodiscard]] const Standing& standing() const { return standing_; }
  /// The step that the other side has probably reached. Nothing until it has sent a packet.
  [[nodiscard]] std::optional<double> estimate_step(Duration now, double steps_a_second) const;
  /// Whether too much is waiting for the other side's acknowledgement.
  [[nodiscard]] bool clogged() const;

 private:
  struct Outgoing {
    std::string bytes;
    int copies = 0;
    Duration sent_at{};
  };

  Packet packet_for(const Standing& own, Duration now);
  void transmit(Message message, Delivery delivery);
  void acknowledge(std::uint64_t received);

  Transport& transport_;
  ConnectionId id_;
  Duration between_packets_;
  LinkMeter meter_;

  std::deque<Outgoing> outgoing_;
  std::uint64_t acknowledged_ = 0;
  std::size_t outgoing_bytes_ = 0;
  std::optional<Duration> sent_at_;
  bool urgent_ = false;

  std::uint64_t received_ = 0;
  std::map<std::uint64_t, std::string> early_;  // Entries beyond a gap.
  std::size_t early_bytes_ = 0;
  std::map<std::uint64_t, StepIndex> promised_;  // `through`, by the length at which it holds.
  Standing standing_;
  Bytes save_;
};

}  // namespace tactus::wire
