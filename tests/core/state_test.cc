#include <tactus/core/random.h>
#include <tactus/core/state_io.h>

#include <deque>
#include <limits>
#include <list>
#include <map>
#include <queue>
#include <set>
#include <unordered_map>

#include "tests/support/expect.h"

namespace tactus {
namespace {

enum class Mood { calm, cross };

struct Foreign {
  short depth = 0;
};
void state(State& visitor, Foreign& foreign) { visitor("depth", foreign.depth); }

struct Everything {
  bool flag = false;
  std::int8_t small = 0;
  std::uint64_t large = 0;
  double real = 0;
  Mood mood = Mood::calm;
  std::string text;
  Duration delay{};
  Mat3 basis{1};
  Transform place;
  NodeId node;
  std::vector<bool> bits;
  std::deque<Vec2> trail;
  std::list<std::string> names;
  std::array<int, 2> pair{};
  std::set<int> seen;
  std::map<std::string, std::vector<int>> scores;
  std::unordered_map<int, Foreign> table;
  std::queue<int> waiting;
  std::optional<float> best;
  std::variant<std::monostate, int, std::string> choice;
  std::tuple<int, float> both;
  Random random;

  void state(State& state) {
    state("flag", flag);
    state("small", small);
    state("large", large);
    state("real", real);
    state("mood", mood);
    state("text", text);
    state("delay", delay);
    state("basis", basis);
    state("place", place);
    state("node", node);
    state("bits", bits);
    state("trail", trail);
    state("names", names);
    state("pair", pair);
    state("seen", seen);
    state("scores", scores);
    state("table", table);
    state("waiting", waiting);
    state("best", best);
    state("choice", choice);
    state("both", both);
    state("random", random);
  }
  StateFunction visit() {
    return [this](State& visitor) { state(visitor); };
  }
};

Everything filled() {
  return {true,
          -7,
          ~std::uint64_t{0},
          0.1,
          Mood::cross,
          "héllo",
          Duration(-5),
          Mat3(2),
          {.position = {1, 2, 3}},
          {4, 5},
          {true, false, true},
          {{1, 2}},
          {"a", "b"},
          {8, 9},
          {3, 1},
          {{"ann", {1, 2}}},
          {{7, {3}}, {2, {4}}},
          std::queue<int>({6, 5}),
          2.5f,
          "yes",
          {1, 0.5f},
          Random(9)};
}

TEST(State, RestoresEveryKindOfValueOverAnyOther) {
  Everything full = filled();
  Everything blank;
  Bytes full_bytes;
  Bytes blank_bytes;
  save_state(full.visit(), full_bytes);
  save_state(blank.visit(), blank_bytes);

  Everything target;
  restore_state(target.visit(), full_bytes);
  EXPECT_EQ(list_state(target.visit()), list_state(full.visit()));
  EXPECT_EQ(hash_state(target.visit()), hash_state(full.visit()));
  EXPECT_EQ(target.small, -7);
  EXPECT_EQ(target.table.at(2).depth, 4);
  EXPECT_EQ(target.waiting.front(), 6);

  restore_state(target.visit(), blank_bytes);
  EXPECT_EQ(list_state(target.visit()), list_state(blank.visit()));
  EXPECT_NE(hash_state(target.visit()), hash_state(full.visit()));
}

TEST(State, IgnoresTheLayoutOfAHashTable) {
  Everything a;
  Everything b;
  b.table.reserve(1000);
  for (int i = 0; i < 50; ++i) {
    a.table[i * 37] = {};
    b.table[(49 - i) * 37] = {};
  }
  EXPECT_EQ(hash_state(a.visit()), hash_state(b.visit()));
}

TEST(State, NamesTheFirstFieldThatDiffers) {
  Everything a = filled();
  Everything b = filled();
  EXPECT_FALSE(first_difference(list_state(a.visit()), list_state(b.visit())));
  a.place.position.y = 1.250001f;
  b.place.position.y = 1.25f;
  EXPECT_EQ(first_difference(list_state(a.visit()), list_state(b.visit())), "place.position.y: 1.250001 vs 1.25");
}

TEST(State, DumpsValidJsonWhateverItHolds) {
  std::string text = "say \"%s\"\n\xFF";
  float broken = std::numeric_limits<float>::quiet_NaN();
  Vec3 place(1, 2, 3);
  std::optional<int> none;
  const std::string json = dump_state([&](State& visitor) {
    visitor("text", text);
    visitor("broken", broken);
    visitor("place", place);
    visitor("none", none);
  });
  EXPECT_EQ(json, R"({"text": "say \"%s\"\n�", "broken": null, "place": [1, 2, 3], "none": null})");
}

TEST(State, RefusesBytesThatAreTooFewOrTooMany) {
  Everything value = filled();
  Bytes bytes;
  save_state(value.visit(), bytes);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_ERROR(restore_state(value.visit(), std::span(bytes).first(size)), "the saved state ends");
  }
  bytes.push_back({});
  EXPECT_ERROR(restore_state(value.visit(), bytes), "1 bytes more");
}

}  // namespace
}  // namespace tactus
