#include <enet/enet.h>
#include <tactus/core/error.h>
#include <tactus/net/transport.h>

#include <array>
#include <cerrno>
#include <map>
#include <system_error>

#include "core/internal/decimal.h"

namespace tactus {
namespace {

enum class End { listens, connects };

// More than a match takes, so that one too many can be told why.
constexpr std::size_t most_connections = 48;
constexpr std::size_t channels = 2;

ENetAddress resolve(std::string_view text, End end) {
  const std::size_t colon = text.rfind(':');
  const std::optional<int> port = parse_number<int>(colon == text.npos ? text : text.substr(colon + 1));
  if (!port || *port < (end == End::listens ? 0 : 1) || *port > UINT16_MAX || colon == 0 ||
      (end == End::connects && colon == text.npos)) {
    throw UsageError(concat(in_quotes(text), " is not ", end == End::listens ? "[ADDRESS:]PORT" : "ADDRESS:PORT",
                            ", such as 127.0.0.1:7777"));
  }
  const std::string name(colon == text.npos ? "127.0.0.1" : text.substr(0, colon));
  ENetAddress address{.host = 0, .port = static_cast<enet_uint16>(*port)};
  if (enet_address_set_host(&address, name.c_str()) != 0) fail("there is no IPv4 address for ", in_quotes(name));
  return address;
}

std::string words_for(const ENetAddress& address) {
  std::array<char, 32> numbers{};
  enet_address_get_host_ip(&address, numbers.data(), numbers.size());
  return concat(numbers.data(), ':', address.port);
}

// The library counts these, where it does anything at all.
struct EnetUse {
  EnetUse() {
    if (enet_initialize() != 0) fail("the network cannot be started");
  }
  EnetUse(const EnetUse&) = delete;
  EnetUse& operator=(const EnetUse&) = delete;
  ~EnetUse() { enet_deinitialize(); }
};

class EnetTransport final : public Transport {
 public:
  EnetTransport(std::string_view text, End end) : address_(resolve(text, end)) {
    const bool listens = end == End::listens;
    host_.reset(enet_host_create(listens ? &address_ : nullptr, listens ? most_connections : 1, channels, 0, 0));
    if (!host_) {
      const std::string cause = errno == EADDRINUSE ? "the port is in use" : std::generic_category().message(errno);
      fail("cannot ", listens ? "listen on " : "connect to ", words_for(address_), ": ", cause);
    }
    host_->maximumPacketSize = most_message_bytes;
    host_->maximumWaitingData = std::size_t{4} << 20U;
    if (listens) {
      address_ = host_->address;
    } else if (enet_host_connect(host_.get(), &address_, channels, 0) == nullptr) {
      fail("cannot connect to ", words_for(address_));
    }
  }
  EnetTransport(const EnetTransport&) = delete;
  EnetTransport& operator=(const EnetTransport&) = delete;

  // Waits a little for the last messages to be acknowledged.
  ~EnetTransport() override {
    constexpr enet_uint32 most_milliseconds = 1000;
    for (const auto& [connection, peer] : peers_) enet_peer_disconnect_later(peer, 0);
    const enet_uint32 start = enet_time_get();
    while (host_->connectedPeers > 0 && enet_time_get() - start < most_milliseconds) {
      ENetEvent event{};
      if (enet_host_service(host_.get(), &event, 5) > 0 && event.packet != nullptr) enet_packet_destroy(event.packet);
    }
    enet_host_flush(host_.get());
  }

  void poll(Duration /*now*/, std::vector<TransportEvent>& events) override {
    using Kind = TransportEvent::Kind;
    // A flood must not keep the frame from ending.
    constexpr int most_events = 8192;
    ENetEvent event{};
    for (int count = 0; count < most_events && enet_host_service(host_.get(), &event, 0) > 0; ++count) {
      if (event.type == ENET_EVENT_TYPE_CONNECT) open(event.peer);
      const auto known = std::ranges::find_if(peers_, [&](const auto& one) { return one.second == event.peer; });
      const ConnectionId connection = known != peers_.end() ? known->first : ConnectionId{};
      if (event.type == ENET_EVENT_TYPE_RECEIVE) {
        const auto bytes = std::as_bytes(std::span(event.packet->data, event.packet->dataLength));
        if (known != peers_.end()) events.push_back({Kind::message, connection, {bytes.begin(), bytes.end()}});
        enet_packet_destroy(event.packet);
      } else {
        if (event.type == ENET_EVENT_TYPE_DISCONNECT) peers_.erase(connection);
        events.push_back({event.type == ENET_EVENT_TYPE_CONNECT ? Kind::opened : Kind::closed, connection});
      }
    }
  }

  void send(ConnectionId connection, std::span<const std::byte> bytes, Delivery delivery) override {
    const auto peer = peers_.find(connection);
    if (peer == peers_.end()) return;
    const bool reliable = delivery == Delivery::reliable;
    ENetPacket* packet = enet_packet_create(
        bytes.data(), bytes.size(),
        reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
    if (packet == nullptr) throw std::bad_alloc();
    if (enet_peer_send(peer->second, reliable ? 0 : 1, packet) != 0) enet_packet_destroy(packet);
  }

  void flush() override { enet_host_flush(host_.get()); }

  void close(ConnectionId connection) override {
    if (const auto peer = peers_.extract(connection)) enet_peer_disconnect_later(peer.mapped(), 0);
  }

  [[nodiscard]] std::string address() const override { return words_for(address_); }

 private:
  void open(ENetPeer* peer) {
    // The match decides when a peer is silent, and ENet must drop no packet to spare the link.
    constexpr enet_uint32 timeout_milliseconds = 20'000;
    enet_peer_timeout(peer, 0, timeout_milliseconds, timeout_milliseconds);
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    peers_.emplace(ConnectionId{++opened_}, peer);
  }

  EnetUse use_;
  ENetAddress address_;
  std::unique_ptr<ENetHost, void (*)(ENetHost*)> host_{nullptr, enet_host_destroy};
  std::map<ConnectionId, ENetPeer*> peers_;
  std::uint64_t opened_ = 0;
};

}  // namespace

std::unique_ptr<Transport> listen_on(std::string_view address) {
  return std::make_unique<EnetTransport>(address, End::listens);
}

std::unique_ptr<Transport> connect_to(std::string_view address) {
  return std::make_unique<EnetTransport>(address, End::connects);
}

}  // namespace tactus
