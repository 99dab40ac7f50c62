#include "net/src/wire/connection.h"

#include <tactus/core/error.h>

namespace tactus::wire {
namespace {

using namespace std::chrono_literals;

constexpr int copies_of_an_entry = 3;
// With all headers, it fits the smallest packets that are common.
constexpr std::size_t usual_packet_bytes = 1100;
constexpr int most_packets_in_frame = 32;
constexpr std::size_t most_waiting_bytes = std::size_t{8} << 20U;
constexpr std::uint64_t most_waiting_entries = 65536;

// Whether it is more than sticks and the mouse gliding.
bool is_urgent(const Entry& entry) {
  const auto* turn = std::get_if<Turn>(&entry);
  return turn != nullptr && std::ranges::any_of(turn->items, [](const TurnItem& item) {
           const auto* input = std::get_if<InputEvent>(&item.what);
           return input == nullptr || input->kind <= InputEvent::Kind::up;
         });
}

}  // namespace

void Connection::transmit(Message message, Delivery delivery) {
  const Bytes bytes = encode(std::move(message));
  meter_.count_sent(bytes.size());
  transport_.send(id_, bytes, delivery);
}

void Connection::say(Message message) { transmit(std::move(message), Delivery::reliable); }

void Connection::send_save(const Save& save) {
  constexpr std::size_t part_bytes = 16384;
  const std::string_view all(reinterpret_cast<const char*>(save.bytes.data()), save.bytes.size());
  for (std::size_t at = 0; at < all.size(); at += part_bytes)
    say(SavePart{all.size(), std::string(all.substr(at, part_bytes))});
}

void Connection::push(Entry entry) {
  urgent_ = urgent_ || is_urgent(entry);
  outgoing_bytes_ += outgoing_.emplace_back(Outgoing{encode(std::move(entry))}).bytes.size();
}

bool Connection::clogged() const {
  return outgoing_bytes_ > most_waiting_bytes || outgoing_.size() > most_waiting_entries / 2;
}

Packet Connection::packet_for(const Standing& own, Duration now) {
  Packet packet{.received = received_, .length = acknowledged_ + outgoing_.size(), .standing = own, .entries = {}};
  meter_.stamp(packet, now);
  return packet;
}

void Connection::send_stream(Duration now, const Standing& own) {
  if (!urgent_ && sent_at_ && now - *sent_at_ < between_packets_) return;
  urgent_ = false;
  sent_at_ = now;
  const Duration overdue = meter_.ping() * 5 / 4 + 50ms;
  std::size_t next = 0;
  for (int packets = 0; packets < most_packets_in_frame; ++packets) {
    std::vector<Carried> entries;
    for (std::size_t bytes = 0; next < outgoing_.size(); ++next) {
      Outgoing& entry = outgoing_[next];
      if (entry.copies >= copies_of_an_entry && now - entry.sent_at < overdue) continue;
      if (bytes > 0 && bytes + entry.bytes.size() > usual_packet_bytes) break;
      bytes += entry.bytes.size() + 4;
      entry.copies = entry.copies % copies_of_an_entry + 1;
      entry.sent_at = now;
      entries.push_back({outgoing_.size() - next, entry.bytes});
    }
    Packet packet = packet_for(own, now);
    packet.entries = std::move(entries);
    transmit(std::move(packet), Delivery::unreliable);
    if (next == outgoing_.size()) break;
  }
}

void Connection::hang_up(const std::optional<Standing>& own, std::string reason) {
  for (std::size_t next = 0; own && !clogged();) {
    Packet packet = packet_for(*own, sent_at_.value_or(Duration::zero()));
    for (std::size_t bytes = 0; next < outgoing_.size() && bytes < usual_packet_bytes; ++next) {
      bytes += outgoing_[next].bytes.size() + 4;
      packet.entries.push_back({outgoing_.size() - next, outgoing_[next].bytes});
    }
    say(std::move(packet));
    if (next == outgoing_.size()) break;
  }
  say(Goodbye{std::move(reason)});
  transport_.close(id_);
}

void Connection::acknowledge(std::uint64_t received) {
  if (received > acknowledged_ + outgoing_.size()) fail("it has acknowledged what was never sent");
  for (; acknowledged_ < received; ++acknowledged_) {
    outgoing_bytes_ -= outgoing_.front().bytes.size();
    outgoing_.pop_front();
  }
}

std::vector<Entry> Connection::receive(Packet packet, Duration now) {
  if (packet.length > received_ + most_waiting_entries) fail("its stream is too far ahead");
  acknowledge(packet.received);
  if (meter_.note(packet, now)) {
    standing_.step = packet.standing.step;
    standing_.rollback = packet.standing.rollback;
  }
  for (Carried& carried : packet.entries) {
    if (carried.back == 0 || carried.back > packet.length) fail("an entry is outside its stream");
    const std::uint64_t index = packet.length - carried.back;
    if (index < received_ || early_.contains(index)) continue;
    early_bytes_ += carried.entry.size();
    if (early_bytes_ > most_waiting_bytes) fail("its stream is too far ahead");
    early_.emplace(index, std::move(carried.entry));
  }
  std::vector<Entry> entries;
  for (; !early_.empty() && early_.begin()->first == received_; early_.erase(early_.begin()), ++received_) {
    entries.push_back(decode_entry(early_.begin()->second));
    early_bytes_ -= early_.begin()->second.size();
  }
  StepIndex& promised = promised_[packet.length];
  promised = std::max(promised, packet.standing.through);
  for (; !promised_.empty() && promised_.begin()->first <= received_; promised_.erase(promised_.begin())) {
    standing_.through = std::max(standing_.through, promised_.begin()->second);
  }
  return entries;
}

std::optional<Save> Connection::receive(const SavePart& part, std::uint64_t most_bytes) {
  if (part.total > most_bytes) fail("its save has ", part.total, " bytes, and the limit is ", most_bytes);
  if (save_.size() + part.bytes.size() > part.total) fail("its save is longer than it said");
  const auto bytes = std::as_bytes(std::span(part.bytes));
  save_.insert(save_.end(), bytes.begin(), bytes.end());
  return save_.size() == part.total ? std::optional(Save{std::exchange(save_, {}), "its save"}) : std::nullopt;
}

std::optional<double> Connection::estimate_step(Duration now, double steps_a_second) const {
  if (!meter_.heard_at()) return std::nullopt;
  // One that has been silent for longer has more likely stalled than run on.
  const Duration since = std::min<Duration>(now - *meter_.heard_at(), 150ms);
  return static_cast<double>(standing_.step) + to_seconds(since + meter_.ping() / 2) * steps_a_second;
}

}  // namespace tactus::wire
