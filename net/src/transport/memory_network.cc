#include <tactus/core/error.h>
#include <tactus/net/transport.h>

#include <map>

namespace tactus {

struct MemoryNetwork::Hub {
  End* listener = nullptr;
  std::uint64_t connections = 0;
};

class MemoryNetwork::End final : public Transport {
 public:
  explicit End(std::shared_ptr<Hub> hub) : hub_(std::move(hub)) {}
  End(const End&) = delete;
  End& operator=(const End&) = delete;
  ~End() override {
    while (!others_.empty()) close(others_.begin()->first);
    if (hub_->listener == this) hub_->listener = nullptr;
  }

  void connect() {
    const ConnectionId connection{++hub_->connections};
    End* listener = hub_->listener;
    inbox_.push_back({listener != nullptr ? Kind::opened : Kind::closed, connection});
    if (listener == nullptr) return;
    listener->inbox_.push_back({Kind::opened, connection});
    listener->others_.emplace(connection, this);
    others_.emplace(connection, listener);
  }

  void poll(Duration /*now*/, std::vector<TransportEvent>& events) override {
    std::ranges::move(inbox_, std::back_inserter(events));
    inbox_.clear();
  }

  void send(ConnectionId connection, std::span<const std::byte> bytes, Delivery /*delivery*/) override {
    if (const auto other = others_.find(connection); other != others_.end()) {
      other->second->inbox_.push_back({Kind::message, connection, {bytes.begin(), bytes.end()}});
    }
  }

  void close(ConnectionId connection) override {
    const auto other = others_.extract(connection);
    if (!other) return;
    other.mapped()->others_.erase(connection);
    other.mapped()->inbox_.push_back({Kind::closed, connection});
  }

  [[nodiscard]] std::string address() const override { return "memory"; }

 private:
  using Kind = TransportEvent::Kind;

  std::shared_ptr<Hub> hub_;
  std::map<ConnectionId, End*> others_;
  std::vector<TransportEvent> inbox_;
};

MemoryNetwork::MemoryNetwork() : hub_(std::make_shared<Hub>()) {}

std::unique_ptr<Transport> MemoryNetwork::listen() {
  if (hub_->listener != nullptr) fail("another host is listening on this MemoryNetwork");
  auto end = std::make_unique<End>(hub_);
  hub_->listener = end.get();
  return end;
}

std::unique_ptr<Transport> MemoryNetwork::connect() {
  auto end = std::make_unique<End>(hub_);
  end->connect();
  return end;
}

}  // namespace tactus
