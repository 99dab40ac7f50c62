#include <tactus/core/error.h>
#include <tactus/core/random.h>
#include <tactus/net/transport.h>

#include <map>

namespace tactus {
namespace {

class FaultyLink final : public Transport {
 public:
  FaultyLink(std::unique_ptr<Transport> inner, const LinkFaults& faults)
      : inner_(std::move(inner)), faults_(faults), random_(faults.seed) {}
  FaultyLink(const FaultyLink&) = delete;
  FaultyLink& operator=(const FaultyLink&) = delete;
  ~FaultyLink() override { release(Duration::max()); }

  void poll(Duration now, std::vector<TransportEvent>& events) override {
    now_ = now;
    release(now);
    inner_->poll(now, events);
  }

  void send(ConnectionId connection, std::span<const std::byte> bytes, Delivery delivery) override {
    const Held message{connection, delivery, Bytes(bytes.begin(), bytes.end())};
    if (delivery == Delivery::reliable) {
      const Duration resend = random_.chance(faults_.loss) ? 2 * faults_.latency : Duration::zero();
      held_.emplace(last_reliable_ = std::max(last_reliable_, arrival() + resend), message);
    } else if (!random_.chance(faults_.loss)) {
      held_.emplace(arrival(), message);
      if (random_.chance(faults_.duplicates)) held_.emplace(arrival(), message);
    }
  }

  void flush() override {
    release(now_);
    inner_->flush();
  }

  void close(ConnectionId connection) override { held_.emplace(last_reliable_, Held{connection}); }
  [[nodiscard]] std::string address() const override { return inner_->address(); }

 private:
  struct Held {
    ConnectionId connection{};
    Delivery delivery = Delivery::reliable;
    std::optional<Bytes> bytes{};  // With none, it closes the connection.
  };

  Duration arrival() {
    return now_ + faults_.latency + std::chrono::duration_cast<Duration>(faults_.jitter * random_.uniform());
  }

  void release(Duration until) {
    for (; !held_.empty() && held_.begin()->first <= until; held_.erase(held_.begin())) {
      const Held& message = held_.begin()->second;
      message.bytes ? inner_->send(message.connection, *message.bytes, message.delivery)
                    : inner_->close(message.connection);
    }
  }

  std::unique_ptr<Transport> inner_;
  LinkFaults faults_;
  Random random_;
  Duration now_{};
  Duration last_reliable_ = Duration::min();
  std::multimap<Duration, Held> held_;
};

}  // namespace

std::unique_ptr<Transport> with_faults(std::unique_ptr<Transport> transport, const LinkFaults& faults) {
  const auto is_share = [](float share) { return share >= 0 && share <= 1; };
  const auto is_delay = [](Duration delay) { return delay >= Duration::zero() && delay <= std::chrono::minutes(1); };
  if (!transport) fail("with_faults: there is no transport");
  if (!is_share(faults.loss) || !is_share(faults.duplicates)) fail("with_faults: a share must be from 0 to 1");
  if (!is_delay(faults.latency) || !is_delay(faults.jitter)) fail("with_faults: a delay must be from 0 to a minute");
  return std::make_unique<FaultyLink>(std::move(transport), faults);
}

}  // namespace tactus
