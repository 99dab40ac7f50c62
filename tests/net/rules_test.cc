#include "net/src/wire/connection.h"
#include "net/src/wire/handshake.h"
#include "tests/net/arena.h"
#include "tests/support/expect.h"

namespace tactus::test::rules {

TEST(Admission, RefusesAnyDifferenceWithItsReason) {
  const std::vector<std::pair<Machine::Adjust, const char*>> cases{
      {[](Config& config) { config.name = "other"; }, R"(the app is "arena" for the host and "other" for the guest)"},
      {[](Config& config) {
         config.notes = {{"version", "2"}};
       },
       R"(the app's version is not set for the host and "2")"},
      {[](Config& config) { config.rate = 30; }, "--rate is"},
      {[](Config& config) { config.seed = 9; }, "--seed is"},
      {[](Config& config) { config.physics.gravity.y = -1; }, "physics.gravity.y is"},
      {[](Config& config) { config.set_flag("--level", "3"); }, "--level is"}};
  Party party;
  const Machine& host = party.host({.players = 1, .password = "sesame"});
  for (const auto& [adjust, reason] : cases) {
    const Machine& guest = party.join({.password = "sesame"}, adjust);
    const Machine& stranger = party.join({.password = "barley"}, adjust);
    party.play(100ms);
    EXPECT_TRUE(contains(guest.match().ending, reason));
    EXPECT_EQ(stranger.match().ending, "the host has refused this peer: the password is wrong");
  }
  const auto four = [](Config& config) { config.local_players = 4; };
  party.join({.password = "sesame"}, four);
  const Machine& too_many = party.join({.password = "sesame"}, four);
  party.play(1s);
  EXPECT_TRUE(contains(too_many.match().ending, "the match is full"));
  EXPECT_EQ(host.runner.stats().players, 5U);
  Machine on_bullet([](Config& config) { config.physics.engine = PhysicsEngine::bullet; });
  EXPECT_THROW(join_match(on_bullet.runner, party.network.connect()), UsageError);
}

TEST(Admission, ThePasswordIsNotInWhatAGuestSendsAndAProofServesOnce) {
  Party party;
  const std::unique_ptr<Transport> ear = party.network.listen();
  std::vector<std::string> proofs;
  for (int attempt = 0; attempt < 2; ++attempt) {
    party.join({.password = "sesame"});
    std::vector<TransportEvent> events;
    ear->poll({}, events);
    ear->send(events.back().connection, wire::encode(wire::Message(wire::new_challenge())), Delivery::reliable);
    party.frame();
    ear->poll({}, events);
    const Bytes& hello = events.back().bytes;
    EXPECT_FALSE(contains({reinterpret_cast<const char*>(hello.data()), hello.size()}, "sesame"));
    proofs.push_back(std::get<wire::Hello>(wire::decode_message(hello)).proof);
  }
  EXPECT_NE(proofs[0], proofs[1]);
}

TEST(Admission, AHostThatIsAbsentSilentOrGoneIsNamed) {
  Party party;
  const Machine& early = party.join();
  party.frame();
  EXPECT_EQ(early.match().ending, "no host answers at memory");
  Machine& host = party.host();
  const Machine& guest = party.join();
  party.play(1s);
  host.stalled = 7s;
  party.play(8s);
  EXPECT_EQ(guest.match().ending, "the host at memory has fallen silent");
  EXPECT_EQ(guest.match().phase, MatchPhase::over);
}

// A guest that has been seated as player 2, and then says what the test likes.
struct Rogue {
  Rogue() {
    party.host({.players = 3});
    party.join();
    transport = party.network.connect();
    party.frame();
    std::vector<TransportEvent> events;
    transport->poll({}, events);
    connection.emplace(*transport, events.at(0).connection, 0s);
    const auto challenge = std::get<wire::Challenge>(wire::decode_message(events.at(1).bytes));
    connection->say(
        wire::Hello{wire::proof_of("", challenge), wire::terms_of(party.machines.front().runner.config(), 60, 1), 1});
    connection->say(wire::Ready{});
    party.play(200ms);
  }

  Party party;
  std::unique_ptr<Transport> transport;
  std::optional<wire::Connection> connection;
};

TEST(Limits, APeerThatBreaksOneIsDroppedAndTheRestPlayOn) {
  constexpr PlayerId own{2};
  const EventData big{"big", std::string(5000, 'x')};
  const auto turns = [](const std::vector<Turn>& all) {
    return [all](Rogue& rogue) {
      for (const Turn& turn : all) rogue.connection->push(turn);
      rogue.connection->send_stream({}, {});
    };
  };
  const auto repeats = [](int count, const wire::Message& message) {
    return [=](Rogue& rogue) {
      for (int i = 0; i < count; ++i) rogue.connection->say(message);
    };
  };
  const std::vector<std::pair<std::function<void(Rogue&)>, const char*>> cases{
      {turns({{1, {{PlayerId{1}, {}, key_down(Key::q)}}}}), "input that is not its own"},
      {turns({{1, {{own, {}, PlayerChange{PlayerId{1}, false}}}}}), "input that is not its own"},
      {turns({{500, {{own, {}, key_down(Key::q)}}}}), "too far ahead"},
      {turns({{9, {}}, {8, {{own, {}, key_down(Key::q)}}}}), "a step that it had closed"},
      {turns({{1, {{own, {}, big}}}, {2, {{own, {}, big}}}}), "too much input"},
      {turns({{1, {{own, {}, key_down(static_cast<Key>(9999))}}}}), "no such input"},
      {turns({{1, {{own, {}, FieldEdit{{"score", "\xff\xff"}}}}}}), ""},
      {repeats(9, wire::WantState{}), "too often"},
      {repeats(41'000, wire::Packet{}), "it sends too much"},
      {repeats(1, wire::SavePart{std::uint64_t{1} << 40U, "x"}), "and the limit is"},
      {repeats(1, wire::Welcome{}), "out of turn"},
      {[](Rogue& rogue) {
         rogue.transport->send(rogue.connection->id(), Bytes(99, std::byte{0xff}), Delivery::reliable);
       },
       ""},
      {[](Rogue& rogue) {
         for (int second = 0; second < 12; ++second) {
           rogue.connection->send_stream(second * 1s, {});
           rogue.party.play(1s);
         }
       },
       "it does not keep up"}};
  for (const auto& [misbehave, reason] : cases) {
    Rogue rogue;
    const Machine &host = rogue.party.machines.front(), &guest = rogue.party.machines.back();
    ASSERT_EQ(guest.runner.stats().players, 3U);
    misbehave(rogue);
    rogue.party.play(2s);
    EXPECT_TRUE(contains(host.log, "was dropped: ")) << reason;
    EXPECT_TRUE(contains(host.log, reason));
    EXPECT_EQ(guest.runner.stats().players, 2U) << reason;
    EXPECT_GT(guest.runner.confirmed_step(), 100) << reason;
    EXPECT_EQ(guest.match().desyncs, 0);
  }
}

TEST(Limits, AnHonestPeerKeepsToThemByItself) {
  Party party;
  const Machine& host = party.host();
  Machine& guest = party.join();
  party.play(1s);
  for (int post = 0; post < 3000; ++post) guest.runner.poster().post(Bang{{}, 1});
  party.play(2s);
  EXPECT_EQ(host.runner.stats().players, 2U);
  EXPECT_GT(guest.runner.stats().refused_events, 0);
  EXPECT_NE(host.field("score"), "0");
  EXPECT_EQ(host.field("score"), guest.field("score"));
}

#if TACTUS_HAS_ENET
TEST(Addresses, AreLoopbackUnlessGivenAndMistakesAreNamed) {
  const std::unique_ptr<Transport> first = listen_on("0");
  EXPECT_TRUE(first->address().starts_with("127.0.0.1:"));
  EXPECT_ERROR((void)listen_on(first->address()), "the port is in use");
  for (const char* bad : {"", "70000", "127.0.0.1:", ":7777", "127.0.0.1:x"})
    EXPECT_THROW((void)listen_on(bad), UsageError) << bad;
  EXPECT_ERROR((void)connect_to("7777"), "is not ADDRESS:PORT");
}
#else
TEST(Addresses, AreRefusedWhereThereIsNoEnet) {
  EXPECT_ERROR((void)listen_on("0"), "has no ENet");
  EXPECT_ERROR((void)connect_to("127.0.0.1:7777"), "has no ENet");
}
#endif

}  // namespace tactus::test::rules
