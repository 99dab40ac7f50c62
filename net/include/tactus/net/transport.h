#pragma once

#include <tactus/core/state_io.h>
#include <tactus/core/time.h>

#include <memory>
#include <string_view>

namespace tactus {

/// Names a connection of one Transport. None is used twice.
enum class ConnectionId : std::uint64_t {};

/// What becomes of a message on a bad link.
enum class Delivery {
  reliable,    ///< It arrives once, and in order with other such messages.
  unreliable,  ///< It may be lost, repeated or overtaken, but arrives whole if at all.
};

/// Something that has happened to a connection.
struct TransportEvent {
  /// What.
  enum class Kind {
    opened,   ///< It can be used from now on.
    message,  ///< `bytes` have come.
    closed,   ///< The other end has closed it, or could not be reached.
  };

  Kind kind = Kind::message;  ///< What.
  ConnectionId connection{};  ///< To which.
  Bytes bytes{};              ///< Of a message.
};

/// Carries a match's messages. A host's accepts connections, and a guest's makes one. Derive from it for a relay or a
/// store's own network. Destroying it closes its connections.
class Transport {
 public:
  /// No message of a match is longer.
  static constexpr std::size_t most_message_bytes = 32768;

  virtual ~Transport() = default;

  /// Appends what has happened, without waiting. `now` is of the Runner's clock.
  virtual void poll(Duration now, std::vector<TransportEvent>& events) = 0;
  /// For a connection that is not open it does nothing.
  virtual void send(ConnectionId connection, std::span<const std::byte> bytes, Delivery delivery) = 0;
  /// Once a frame, after its messages.
  virtual void flush() {}
  /// Its reliable messages still arrive.
  virtual void close(ConnectionId connection) = 0;
  /// Where it listens or what it connects to, for people to read.
  [[nodiscard]] virtual std::string address() const = 0;
};

/// Listens on UDP at `[ADDRESS:]PORT`. With no address it is on loopback, "0.0.0.0" is every network, and port 0 is any
/// free one. Throws if it cannot.
std::unique_ptr<Transport> listen_on(std::string_view address);

/// Starts to connect to `ADDRESS:PORT`, where the address is IPv4 or a name. Throws if that names no machine.
std::unique_ptr<Transport> connect_to(std::string_view address);

/// A perfect link within one thread, for tests. Its transports may outlive it.
class MemoryNetwork {
 public:
  MemoryNetwork();

  [[nodiscard]] std::unique_ptr<Transport> listen();   ///< Throws if another is listening.
  [[nodiscard]] std::unique_ptr<Transport> connect();  ///< To the one that is listening now.

 private:
  struct Hub;
  class End;
  std::shared_ptr<Hub> hub_;
};

/// How bad a link is, one way.
struct LinkFaults {
  Duration latency{};      ///< That every message takes.
  Duration jitter{};       ///< The most that one takes besides, so that they overtake each other.
  float loss = 0;          ///< The share that is lost, from 0 to 1. A reliable one is only later for it.
  float duplicates = 0;    ///< The share of unreliable ones that comes twice.
  std::uint64_t seed = 0;  ///< Of its chances.
};

/// `transport`, with those faults in what it sends.
std::unique_ptr<Transport> with_faults(std::unique_ptr<Transport> transport, const LinkFaults& faults);

}  // namespace tactus
