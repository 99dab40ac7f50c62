// The templates of release 0.1, which api_0_1/ cannot name from their declarations. Never edit it.

#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "tests/compat/release_0_1.h"
#include "tests/support/expect.h"

namespace release_0_1 {
namespace {

static_assert(EventType<Kick> && EventType<KeyEvent> && !EventType<Tally>);

TEST(Templates01, IdsAreASlotThenAGeneration) {
  const Id<Yard> id{3, 1};
  EXPECT_EQ(id.index, 3U);
  EXPECT_EQ(id.generation, 1U);
  EXPECT_TRUE(id && !Id<Yard>{});
  EXPECT_TRUE((id == Id<Yard>{3, 1}) && (id < Id<Yard>{3, 2}) && (id > Id<Yard>{2, 9}));
}

TEST(Templates01, TagsAndLayersAreMadeFromEnums) {
  Tag tag = Kind::goal;
  EXPECT_EQ(tag.as<Kind>(), Kind::goal);
  Layers both{Layer::world, Layer::toys};
  EXPECT_EQ(both.bits(), 3U);
  EXPECT_EQ(Layers(Layer::toys).bits(), 2U);
  EXPECT_EQ(list_state([&](State& state) { tag.state(state); }), (std::vector<StateField>{{"value", "1"}}));
  EXPECT_EQ(list_state([&](State& state) { both.state(state); }), (std::vector<StateField>{{"bits", "3"}}));
}

TEST(Templates01, TextIsJoinedAndThrown) {
  EXPECT_EQ(concat("a", 1, ' ', 0.5f, std::string("b")), "a1 0.5b");
  EXPECT_THROW(fail("no"), Error);
  EXPECT_ERROR(fail("only ", 3), "only 3");
}

TEST(Templates01, AShuffleKeepsTheItems) {
  const std::vector<int> sorted{1, 2, 3, 4, 5, 6, 7, 8};
  std::vector<int> items = sorted;
  Random(1).shuffle(items);
  EXPECT_NE(items, sorted);
  EXPECT_TRUE(std::ranges::is_permutation(items, sorted));
}

struct Beside {
  int count = 0;
  friend bool operator==(Beside, Beside) = default;
};

void state(State& visitor, Beside& value) { visitor("count", value.count); }

TEST(Templates01, StateTakesEveryKindOfValue) {
  std::tuple values{true,
                    std::uint8_t{200},
                    -2.5,
                    Kind::goal,
                    std::string("text"),
                    3ms,
                    Vec4(1, 2, 3, 4),
                    Quat(0, 1, 0, 0),
                    Mat3(2),
                    NodeId{1, 2},
                    Pose{{1, 2, 3}},
                    Transform{.scale = Vec3(2)},
                    std::array{1, 2},
                    std::set{3, 4},
                    std::unordered_map<int, float>{{1, 2.0f}},
                    std::optional(5),
                    std::variant<int, std::string>("other"),
                    std::pair(1, 2.0f),
                    std::vector{Beside{7}}};
  decltype(values) restored{};
  Bytes bytes;
  save_state([&](State& visitor) { visitor.group("all", [&] { visitor("values", values); }); }, bytes);
  restore_state([&](State& visitor) { visitor.group("all", [&] { visitor("values", restored); }); }, bytes);
  EXPECT_TRUE(restored == values);
}

class Timed : public Yard {
 public:
  explicit Timed(Duration time) : time_(time) {}

  void setup(Scene& scene) override {
    Yard::setup(scene);
    scene.schedule_at(time_, Kick{});
  }

 private:
  Duration time_;
};

TEST(Templates01, EventsArePackedScheduledAndPosted) {
  const EventData packed = EventData::of(Kick{{1, 2, 3}});
  EXPECT_EQ(packed.as<Kick>().value_or(Kick{}).impulse, Vec3(1, 2, 3));
  EXPECT_FALSE(packed.as<Bell>());

  Headless<Timed> run({}, 15ms);
  run.runner().poster().post(Kick{}, {.time = 25ms});
  run.steps(5);
  EXPECT_EQ(run.app().tally.kick_times, (std::vector<Duration>{15ms, 25ms}));
}

}  // namespace
}  // namespace release_0_1
