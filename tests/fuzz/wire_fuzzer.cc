#include <tactus/core/error.h>

#include <cstdlib>

#include "net/src/wire/messages.h"
#include "tests/net/arena.h"

namespace tactus::fuzz {
namespace {

using Messages = std::vector<Bytes>;

// Slips forged messages in among those that come, so that they arrive after an honest handshake.
class Forger final : public Transport {
 public:
  Forger(std::unique_ptr<Transport> inner, Messages& forged) : inner_(std::move(inner)), forged_(forged) {}

  void poll(Duration now, std::vector<TransportEvent>& events) override {
    inner_->poll(now, events);
    if (!events.empty()) latest_ = events.back().connection;
    for (Bytes& bytes : std::exchange(forged_, {}))
      events.push_back({TransportEvent::Kind::message, latest_, std::move(bytes)});
  }
  void send(ConnectionId connection, std::span<const std::byte> bytes, Delivery delivery) override {
    inner_->send(connection, bytes, delivery);
  }
  void close(ConnectionId connection) override { inner_->close(connection); }
  [[nodiscard]] std::string address() const override { return inner_->address(); }

 private:
  std::unique_ptr<Transport> inner_;
  Messages& forged_;
  ConnectionId latest_{};
};

}  // namespace
}  // namespace tactus::fuzz

// Whatever a host or a guest is sent, it plays on: with the sender, or without. The first byte chooses the receiver,
// and whether the rest is a message or an entry of the stream, which gets a packet around it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace tactus;
  if (size == 0) return 0;
  const bool to_host = (bytes[0] & 1U) != 0, is_entry = (bytes[0] & 2U) != 0;
  const auto rest = std::as_bytes(std::span(bytes + 1, size - 1));
  std::array<fuzz::Messages, 2> forged;
  test::Party party;
  open_match(party.machines.emplace_back().runner, std::make_unique<fuzz::Forger>(party.network.listen(), forged[1]),
             party.in_folder({}));
  join_match(party.machines.emplace_back().runner, std::make_unique<fuzz::Forger>(party.network.connect(), forged[0]),
             party.in_folder({}));
  for (int frame = 0; frame < 5; ++frame) party.frame();
  if (is_entry) {
    const wire::Carried entry{1, {reinterpret_cast<const char*>(rest.data()), rest.size()}};
    forged[to_host ? 1 : 0].push_back(wire::encode(
        wire::Message(wire::Packet{.length = 1U + (bytes[0] >> 2U & 7U), .standing = {}, .entries = {entry}})));
  } else {
    forged[to_host ? 1 : 0].emplace_back(rest.begin(), rest.end());
  }
  try {
    for (int frame = 0; frame < 6; ++frame) party.frame();
  } catch (const FailedCheck&) {
    // The arena's own, for a key that any player may press.
  } catch (const Error&) {
    // A guest trusts its host's turns, which can make the app throw. A host must survive any guest.
    if (to_host) std::abort();
  }
  return 0;
}
