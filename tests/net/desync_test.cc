#include <tactus/runner/recording.h>

#include "tests/net/arena.h"
#include "tests/support/expect.h"
#include "tests/support/files.h"

namespace tactus::test::desyncs {

TEST(Desync, IsNamedWithinASecondWrittenAndHealed) {
  const TempDir folder;
  Party party;
  party.desync_folder = folder.path();
  party.faults.latency = 100ms;
  const auto adjust = [](Config& config) { config.stop_after_steps = 400; };
  const Machine& host = party.host({}, adjust);
  Machine& guest = party.join({}, [&](Config& config) { adjust(config), config.record = folder / "run"; });
  party.play(2s);
  guest.heard.sabotage = 5;
  party.frame();
  guest.heard.sabotage = 0;
  party.play(1s);
  for (const Machine& machine : party.machines) EXPECT_TRUE(contains(machine.match().last_desync, "app.score: 0 vs 5"));
  std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(folder.path()), {});
  std::ranges::sort(files);
  ASSERT_EQ(files.size(), 3U);
  EXPECT_EQ(diff_saves(read_save(files[0]), read_save(files[1])), "app.score: 0 vs 5");
  party.play(6s);
  EXPECT_EQ(guest.runner.hash(), host.runner.hash());
  EXPECT_EQ(guest.match().desyncs, 1);
  guest.runner.shutdown();
  EXPECT_EQ(describe_recording(folder / "run").final_hash, host.runner.hash());
}

TEST(Desync, IsNamedWithinASecondInSlowMotionAndWithNoMemoryToSpare) {
  for (const Machine::Adjust& adjust : std::vector<Machine::Adjust>{
           [](Config& config) { config.time_scale = 0.05; }, [](Config& config) { config.timeline_budget = 1; }}) {
    Party party;
    party.faults.latency = 50ms;
    const Machine& host = party.host({}, adjust);
    Machine& guest = party.join({}, adjust);
    party.play(3s);
    tap(guest, Key::space);
    guest.heard.in_step = [at = guest.runner.step()](Step& step, int& score) { score += step.index == at ? 5 : 0; };
    party.play(1s);
    EXPECT_TRUE(contains(host.match().last_desync, "app.score: 0 vs 5"));
    party.play(3s);
    EXPECT_EQ(guest.field("score"), "0");
    EXPECT_EQ(host.field("jumps"), "1");
  }
}

// Keeps reliable messages back while it is jammed, as a thin link does a large save.
class Jam final : public Transport {
 public:
  Jam(std::unique_ptr<Transport> inner, const bool& jammed) : inner_(std::move(inner)), jammed_(jammed) {}

  void poll(Duration now, std::vector<TransportEvent>& events) override {
    if (!jammed_) {
      for (const auto& [to, bytes] : std::exchange(held_, {})) inner_->send(to, bytes, Delivery::reliable);
    }
    inner_->poll(now, events);
  }
  void send(ConnectionId connection, std::span<const std::byte> bytes, Delivery delivery) override {
    if (!jammed_ || delivery != Delivery::reliable) return inner_->send(connection, bytes, delivery);
    held_.emplace_back(connection, Bytes(bytes.begin(), bytes.end()));
  }
  void close(ConnectionId connection) override { inner_->close(connection); }
  [[nodiscard]] std::string address() const override { return inner_->address(); }

 private:
  std::unique_ptr<Transport> inner_;
  const bool& jammed_;
  std::vector<std::pair<ConnectionId, Bytes>> held_;
};

TEST(Desync, IsHealedByASaveThatTakesTenSecondsToCome) {
  bool jammed = false;
  Party party;
  Machine& host = party.machines.emplace_back();
  open_match(host.runner, std::make_unique<Jam>(party.network.listen(), jammed), party.in_folder({}));
  Machine& guest = party.join();
  party.play(1s);
  jammed = true;
  guest.heard.sabotage = 5;
  party.frame();
  guest.heard.sabotage = 0;
  party.play(1s);
  tap(host, Key::space);
  party.play(9s);
  ASSERT_EQ(guest.field("score"), "5");
  jammed = false;
  party.play(2s);
  EXPECT_EQ(std::pair(guest.field("score"), guest.field("jumps")), std::pair(host.field("score"), host.field("jumps")));
  EXPECT_EQ(guest.match().phase, MatchPhase::playing);
  EXPECT_EQ(guest.match().desyncs, 1);
}

TEST(Desync, OfAStateTooLargeToReportIsNamedByTheGuestAndCountedByTheHost) {
  class Hoard final : public Callbacks {
   public:
    explicit Hoard(bool faulty) : faulty_(faulty) {}
    void configure(Config& config) override { config.rate = 4; }
    void setup(Scene& scene) override {
      for (std::uint64_t& word : noise_) word = scene.random().bits();
    }
    void step(Step& step) override { score_ += faulty_ && step.index == 1 ? 1 : 0; }
    void state(State& state) override { state("score", score_), state("noise", noise_); }

   private:
    bool faulty_;
    int score_ = 0;
    std::vector<std::uint64_t> noise_ = std::vector<std::uint64_t>(17U << 17U);
  };
  Party party{.make_app = [] { return std::make_unique<Hoard>(false); }};
  const Machine& host = party.host();
  party.make_app = [] { return std::make_unique<Hoard>(true); };
  const Machine& guest = party.join();
  party.play(1500ms);
  EXPECT_TRUE(contains(guest.match().last_desync, "app.score: 0 vs 1"));
  EXPECT_EQ(std::pair(host.match().desyncs, host.match().last_desync), std::pair(std::int64_t{1}, std::string()));
  EXPECT_EQ(guest.match().phase, MatchPhase::playing);
}

}  // namespace tactus::test::desyncs
