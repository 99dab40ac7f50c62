#include <tactus/core/random.h>

#include <deque>
#include <map>
#include <set>

#include "core/internal/tagged_state.h"
#include "tests/support/expect.h"

namespace tactus::tagged_test {

/// Writes `from` and reads it into `to` under the same name. Returns the paths that were skipped.
template <class From, class To>
std::vector<std::string> carry(From from, To& to, std::uint64_t limit = 1U << 30U) {
  MemoryBudget budget(limit, "the limit");
  return read_tagged([&](State& state) { state("it", to); }, write_tagged([&](State& state) { state("it", from); }),
                     budget);
}

template <class To, class From>
std::string error_reading_as(const From& from) {
  To to{};
  return test::error_of([&] { carry(from, to); });
}

enum class Mood : std::uint8_t { calm, cross };

struct Unit {
  NodeId node;
  bool alive = true;
  Vec3 aim{0};  // Only while it is alive.
  std::variant<int, std::string, Pose> order;

  void state(State& state) {
    state("node", node);
    state("alive", alive);
    if (alive) state("aim", aim);
    state("order", order);
  }
};

struct Army {
  std::vector<Unit> units;
  std::map<std::string, std::vector<Mood>> moods;
  std::set<std::int16_t> marks;
  std::deque<Vec2> trail;
  std::vector<bool> seen;
  std::optional<Duration> truce;
  std::tuple<char, double, std::uint64_t> odds;
  std::array<Mat3, 2> frames{};
  std::vector<float> heights;

  static Army random(std::uint64_t seed) {
    Random random(seed);
    Army army;
    for (int i = random.integer(0, 80); i > 0; --i) {
      Unit& unit = army.units.emplace_back(
          Unit{{7, static_cast<std::uint32_t>(i)}, random.chance(0.5f), random.direction(), -i});
      if (random.chance(0.3f)) unit.order = concat("wait\0", i);
      if (random.chance(0.3f)) unit.order = Pose{random.direction(), random.rotation()};
      army.moods[concat(i % 5)].push_back(random.chance(0.5f) ? Mood::calm : Mood::cross);
      army.marks.insert(static_cast<std::int16_t>(random.integer(-30000, 30000)));
      army.trail.emplace_back(random.uniform());
      army.seen.push_back(random.chance(0.5f));
    }
    if (random.chance(0.5f)) army.truce = Duration(random.bits());
    army.odds = {'\xE9', random.uniform(), random.bits()};
    army.frames[1] = Mat3(random.uniform());
    army.heights.assign(random.integer(0, 20000), random.uniform());
    return army;
  }

  void state(State& state) {
    state("units", units);
    state("moods", moods);
    state("marks", marks);
    state("trail", trail);
    state("seen", seen);
    state("truce", truce);
    state("odds", odds);
    state("frames", frames);
    state("heights", heights);
  }
};

Hash hash_of(Army army) {
  return hash_state([&](State& state) { army.state(state); });
}

TEST(Tagged, EveryKindOfValueComesBackOverAnyOther) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Army read = Army::random(seed + 100);
    EXPECT_EQ(carry(Army::random(seed), read), std::vector<std::string>{});
    EXPECT_EQ(hash_of(read), hash_of(Army::random(seed))) << seed;
  }
}

struct OldPlayer {
  int score = 5;
  std::vector<int> keys{1, 2};
  float fuel = 0.5f;

  void state(State& state) {
    state("score", score);
    state("keys", keys);
    state("fuel", fuel);
  }
};

struct NewPlayer {
  float fuel = 1;
  std::map<int, std::string> pets{{3, "cat"}};
  std::optional<Vec3> home = Vec3(1);
  std::int64_t score = 0;

  void state(State& state) {
    state("fuel", fuel);
    state("pets", pets);
    state("home", home);
    state("score", score);
  }
};

TEST(Tagged, FieldsMayMoveComeAndGoAlsoInsideLists) {
  std::deque<NewPlayer> players;
  EXPECT_EQ(carry(std::vector<OldPlayer>(3), players), std::vector<std::string>{"it[0].keys"});
  ASSERT_EQ(players.size(), 3U);
  EXPECT_EQ(std::pair(players[2].score, players[2].fuel), std::pair(std::int64_t{5}, 0.5f));
  EXPECT_EQ(players[2].pets, NewPlayer().pets);
  EXPECT_EQ(players[2].home, NewPlayer().home);
}

TEST(Tagged, NumbersMayChangeTheirWidthAndTheirContainer) {
  std::deque<std::int64_t> wide;
  carry(std::vector<std::int8_t>{-3, 4}, wide);
  EXPECT_EQ(wide, (std::deque<std::int64_t>{-3, 4}));
  std::vector<Vec2> points;
  carry(std::deque<Vec2>{{1, 2}, {3, 4}}, points);
  EXPECT_EQ(points, (std::vector<Vec2>{{1, 2}, {3, 4}}));
  std::array<std::uint8_t, 2> narrow{};
  carry(std::vector<std::uint64_t>{255, 0}, narrow);
  EXPECT_EQ(narrow[0], 255);
}

TEST(Tagged, AChangedTypeIsAnErrorThatNamesTheField) {
  using test::contains;
  EXPECT_TRUE(contains(error_reading_as<float>(1), "\"it\" was saved as a whole number, and is now a float"));
  EXPECT_TRUE(contains(error_reading_as<unsigned>(1), "is now an unsigned whole number"));
  EXPECT_TRUE(contains(error_reading_as<double>(1.0f), "is now a double"));
  EXPECT_TRUE(contains(error_reading_as<int>(true), "a truth value"));
  EXPECT_TRUE(contains(error_reading_as<OldPlayer>(std::string()), "was saved as text, and is now a struct"));
  EXPECT_TRUE(contains(error_reading_as<std::optional<int>>(std::vector{1}), "is now an optional"));
  EXPECT_TRUE(contains(error_reading_as<Vec4>(Vec3(1)), "more parts"));
  EXPECT_TRUE(contains(error_reading_as<Vec2>(Vec3(1)), "fewer parts"));
  EXPECT_TRUE(contains(error_reading_as<glm::uvec2>(NodeId{}), "other parts"));
  EXPECT_TRUE(contains((error_reading_as<std::array<int, 3>>(std::array{1, 2})), "more parts"));
  EXPECT_TRUE(contains((error_reading_as<std::array<int, 1>>(std::array{1, 2})), "fewer parts"));
  EXPECT_TRUE(contains(error_reading_as<std::vector<float>>(std::vector{1, 2}), "a list of whole numbers"));
  EXPECT_TRUE(contains(error_reading_as<std::vector<Vec3>>(std::vector<Vec2>(3)), "more parts"));
  EXPECT_TRUE(contains(error_reading_as<std::vector<float>>(std::vector<Vec2>(3)), "fewer parts"));
  EXPECT_TRUE(contains(error_reading_as<std::vector<std::vector<int>>>(std::vector{1}), "a list of lists"));
  EXPECT_TRUE(contains((error_reading_as<std::map<int, std::string>>(std::map<int, int>{{1, 2}})), "\"it[0].value\""));
  EXPECT_TRUE(contains(error_reading_as<Mood>(256), "\"it\" holds a number that does not fit"));
  EXPECT_TRUE(contains(error_reading_as<std::vector<std::int8_t>>(std::vector{1, 128}), "does not fit"));
}

TEST(Tagged, FieldsOfOneNameComeBackInTheirOrder) {
  std::array from{1, 2, 3}, to{0, 0, 0};
  const auto fields = [](auto& numbers) {
    return [&](State& state) {
      for (int& number : numbers) state("number", number);
    };
  };
  MemoryBudget budget(1000, "");
  read_tagged(fields(to), write_tagged(fields(from)), budget);
  EXPECT_EQ(to, from);
}

struct Heavy {
  std::array<float, 1000> spare{};
  void state(State& /*state*/) {}
};

TEST(Tagged, AListIsChargedForTheMemoryThatItWillTakeNotForItsBytes) {
  std::vector<Heavy> read;
  EXPECT_ERROR(carry(std::vector<Heavy>(100), read, 100'000), "more than the limit of 100,000 bytes of memory");
  EXPECT_TRUE(read.empty());
}

TEST(Tagged, NestingHasALimit) {
  const auto nested = [](int depth) {
    return [depth](State& state) {
      const std::function<void(int)> go = [&](int left) {
        left > 0 ? state.group("in", [&] { go(left - 1); }) : void();
      };
      go(depth);
    };
  };
  MemoryBudget budget(1U << 20U, "");
  EXPECT_TRUE(read_tagged(nested(1000), write_tagged(nested(1000)), budget).empty());
  EXPECT_ERROR(write_tagged(nested(1001)), "nests over 1,000 deep");
}

TEST(Tagged, DamageIsRefusedOrReadAndNeverMore) {
  Army army = Army::random(3);
  army.units.resize(4);
  army.heights.resize(3);
  const Bytes bytes = write_tagged([&](State& state) { army.state(state); });
  const auto accepted = [&](std::span<const std::byte> message) {
    MemoryBudget budget(1U << 20U, "");
    try {
      read_tagged([](State& state) { Army().state(state); }, message, budget);
      return true;
    } catch (const Error&) {
      return false;
    }
  };
  std::size_t refused = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    ASSERT_FALSE(accepted(std::span(bytes).first(at)));
    Bytes changed = bytes;
    changed[at] ^= std::byte{1} << (at % 8);
    refused += accepted(changed) ? 0 : 1;
  }
  EXPECT_GT(refused, 100U);
}

TEST(Tagged, HasTheseBytes) {
  int count = -2;
  std::vector<std::uint16_t> list{1, 258};
  const Bytes bytes = write_tagged([&](State& state) {
    state("a", count);
    state("b", list);
  });
  const std::vector<int> expected{3, 0, 5, 1, 'a', 0, 2, 1, 'b', 2, 11, 3, 2, 1, 0,  // Three fields.
                                  5, 1, 4,        // Sizes of the tags and two columns.
                                  1, 2, 3, 2, 0,  // Tags, with the run's length.
                                  3, 1, 0, 2, 1};
  std::vector<int> written;
  for (const std::byte byte : bytes) written.push_back(std::to_integer<int>(byte));
  EXPECT_EQ(written, expected);
}

}  // namespace tactus::tagged_test
