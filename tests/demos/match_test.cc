#include <tactus/runner/save.h>

#include <regex>
#include <thread>

#include "tests/support/expect.h"
#include "tests/support/files.h"
#include "tests/support/process.h"

#include <nlohmann/json.hpp>

// Real processes, on loopback and in real time.
namespace tactus::test::loopback {

using namespace std::chrono_literals;
using Json = nlohmann::json;

class Loopback : public ::testing::Test {
 protected:
  // With its log on standard output, where it can be waited for.
  Process start(const char* demo, const std::string& name, const Arguments& flags) {
    return Process(Arguments{"sh", "-c", R"(exec "$@" 2>&1)", "sh", concat(DEMO_FOLDER, '/', demo), "--headless",
                             "--threads", "1", "--stats", name + ".json"} +
                       flags,
                   dir.path());
  }

  static std::string wait_for(Process& process, const char* pattern) {
    std::string seen;
    while (const std::optional<std::string> line = process.line()) {
      if (std::smatch found; std::regex_search(*line, found, std::regex(pattern))) return found.str();
      seen += *line + '\n';
    }
    throw std::runtime_error(concat("it ended without ", pattern, ":\n", seen));
  }
  static std::string address_of(Process& host) { return wait_for(host, R"(127\.0\.0\.1:\d+)"); }

  Json json_in(const std::string& name) { return Json::parse(read_text(dir / (name + ".json"))); }

  TempDir dir;
};

TEST_F(Loopback, BounceIsPlayedByTwoThroughAStopOfTwoSeconds) {
  dir.write("a.txt", "0.5 down space\n0.6 up space");
  dir.write("b.txt", "1 down space\n1.1 up space\n2 down space");
  const Arguments both{"--steps", "400", "--password", "sesame", "--link", "latency=40,jitter=20,loss=20"};
  Process host = start("bounce", "host",
                       both + Arguments{"--host", "0", "--input", "a.txt", "--record", "run", "--dump", "dump.json"});
  const std::string address = address_of(host);
  const Outcome refused = start("bounce", "wrong", {"--join", address}).finish();
  EXPECT_EQ(refused.status, 1);
  EXPECT_TRUE(contains(refused.out, "the password is wrong"));
  const Outcome second = start("bounce", "second", {"--host", address}).finish();
  EXPECT_EQ(second.status, 1);
  EXPECT_TRUE(contains(second.out, "the port is in use"));

  Process guest = start("bounce", "guest", both + Arguments{"--join", address, "--input", "b.txt"});
  wait_for(host, "has started");
  guest.signal(SIGSTOP);
  std::this_thread::sleep_for(2s);
  guest.signal(SIGCONT);
  for (Process* peer : {&host, &guest}) {
    const Outcome outcome = peer->finish();
    EXPECT_EQ(outcome.status, 0) << outcome.out;
  }
  EXPECT_EQ(start("bounce", "replay", {"--replay", "run"}).finish().status, 0);
  EXPECT_EQ(json_in("dump")["app"]["jumps"], 3);
  EXPECT_EQ(json_in("host")["players"], 2);
  EXPECT_GT(json_in("host")["waiting_ns"], 500'000'000);
  for (const char* other : {"guest", "replay"}) EXPECT_EQ(json_in(other)["state_hash"], json_in("host")["state_hash"]);
}

TEST_F(Loopback, DerbyIsPlayedByFourOnABadLink) {
  const auto flags_of = [&](int seat) {
    std::string script = "3 action throttle 1\n";
    for (int move = 0; move < 20; ++move) {
      script += concat(3.1 + 0.17 * move + 0.03 * seat, " action ", move % 4 == 3 ? "boost " : "steer ",
                       (move + seat) % 3 - 1, '\n');
    }
    return Arguments{
        "--steps", "840", "--link", "latency=60,jitter=30,loss=10", "--input", dir.write(concat(seat, ".txt"), script)};
  };
  Process host = start("derby", "0", flags_of(0) + Arguments{"--host", "0", "--players", "4", "--dump", "dump.json"});
  const Arguments join{"--join", address_of(host)};
  Process second = start("derby", "1", flags_of(1) + join);
  Process third = start("derby", "2", flags_of(2) + join);
  Process fourth = start("derby", "3", flags_of(3) + join);
  for (Process* peer : {&host, &second, &third, &fourth}) {
    const Outcome outcome = peer->finish();
    EXPECT_EQ(outcome.status, 0) << outcome.out;
  }
  const Json cars = json_in("dump")["app"]["cars"];
  ASSERT_EQ(cars.size(), 4U);
  for (int seat = 0; seat < 4; ++seat) {
    const Json stats = json_in(concat(seat));
    EXPECT_EQ(stats["state_hash"], json_in("0")["state_hash"]);
    EXPECT_EQ(stats["desyncs"], 0);
    EXPECT_GT(stats["rollbacks"], 0);
    EXPECT_EQ(cars[seat]["taken"], true);
  }
}

TEST_F(Loopback, OneThatIsKilledRejoinsAndAHostThatEndsIsAnError) {
  const Arguments steps{"--steps", "600"};
  Process host = start("bounce", "host", steps + Arguments{"--host", "0"});
  const Arguments join{"--join", address_of(host)};
  Process killed = start("bounce", "killed", join);
  wait_for(host, "has started");
  killed.signal(SIGKILL);
  Process again = start("bounce", "again", join + steps);
  Process endless = start("bounce", "endless", join + Arguments{"--spectate"});
  wait_for(host, "peer 1 was dropped: it has fallen silent");
  for (Process* peer : {&host, &again}) {
    const Outcome outcome = peer->finish();
    EXPECT_EQ(outcome.status, 0) << outcome.out;
  }
  const Outcome left_alone = endless.finish();
  EXPECT_EQ(left_alone.status, 1);
  EXPECT_TRUE(contains(left_alone.out, "has ended the match"));
  EXPECT_EQ(json_in("host")["players"], 2);
  for (const char* other : {"again", "endless"}) EXPECT_EQ(json_in(other)["state_hash"], json_in("host")["state_hash"]);
}

TEST_F(Loopback, EachOfTheLabsFaultsIsADesyncThatNamesAField) {
  for (const char* fault : {"wall-clock", "unsaved-state", "global-random"}) {
    const Arguments both{"--fault", fault, "--steps", "2400"};
    Process host = start("lab", "host", both + Arguments{"--host", "0", "--link", "latency=60"});
    Process guest = start("lab", "guest", both + Arguments{"--join", address_of(host)});
    const std::string report = wait_for(guest, R"(desync before step \d+, host vs peer 1: .*crate \d.* vs .*)");
    std::smatch files;
    ASSERT_TRUE(std::regex_search(report, files, std::regex(R"(tactus diff (\S+) (\S+))"))) << report;
    EXPECT_TRUE(contains(
        report, diff_saves(read_save(dir / files.str(1)), read_save(dir / files.str(2))).value_or("no field")));
    host.signal(SIGTERM);
    EXPECT_EQ(host.finish().status, 0);
    EXPECT_GT(json_in("host")["desyncs"], 0) << fault;
  }
}

TEST_F(Loopback, FlagsThatCannotWorkAreRefused) {
  for (const Arguments& flags : {Arguments{"--host", "0", "--join", "127.0.0.1:1"},
                                 {"--host", "x"},
                                 {"--spectate"},
                                 {"--players", "3"},
                                 {"--host", "0", "--players", "9"},
                                 {"--host", "0", "--link", "loss=101"},
                                 {"--host", "0", "--engine", "bullet"},
                                 {"--host", "0", "--explore", "9"}}) {
    EXPECT_EQ(start("bounce", "none", flags).finish().status, 2) << flags.back();
  }
}

}  // namespace tactus::test::loopback
