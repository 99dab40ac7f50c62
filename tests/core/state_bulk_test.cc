#include <tactus/core/random.h>

#include <deque>
#include <list>

#include "core/internal/state_bytes.h"
#include "core/internal/state_rows.h"
#include "tests/support/expect.h"

namespace tactus {
namespace {

enum class Tile : std::uint8_t {};
enum class Slope : std::int16_t {};
enum class Mask : std::uint64_t {};

// A visitor that declines every run, and so is given single numbers.
template <class Visitor>
struct OneByOne final : Visitor {
  using Visitor::Visitor;
  bool numbers(const detail::NumberRun& /*run*/) override { return false; }
};

template <class T>
T random_value(Random& random) {
  using Number = typename detail::NumbersIn<T>::Number;
  std::array<Number, detail::NumbersIn<T>::count> numbers{};
  for (Number& number : numbers) {
    const auto high = static_cast<std::uint64_t>(random.integer(INT32_MIN, INT32_MAX)) << 32U;
    const auto whole = static_cast<std::int64_t>(high | random.integer(0, INT32_MAX)) >> random.integer(0, 63);
    number = static_cast<Number>(whole);
  }
  return std::bit_cast<T>(numbers);
}

template <class Container>
void expect_the_same_as_one_by_one(std::size_t size) {
  SCOPED_TRACE(concat(typeid(Container).name(), " of ", size));
  Random random(size);
  Container values(size);
  for (auto&& value : values) value = random_value<typename Container::value_type>(random);
  bool odd_byte = true;  // So that numbers straddle the hasher's blocks.
  const StateFunction visit = [&](State& state) {
    state("odd", odd_byte);
    state("values", values);
    state("odd", odd_byte);
  };

  Bytes expected;
  OneByOne<StateWriter<Bytes>> writer(expected);
  visit(writer);
  Hasher hasher;
  OneByOne<StateHasher> hashing(hasher);
  visit(hashing);
  Bytes bytes;
  save_state(visit, bytes);
  EXPECT_TRUE(bytes == expected);
  EXPECT_EQ(hash_state(visit), hasher.finish());

  StateCopy copy;
  copy.take(visit);
  EXPECT_TRUE(copy.matches(visit));
  values.assign(3, {});
  EXPECT_FALSE(copy.matches(visit));
  copy.restore(visit);
  EXPECT_EQ(hash_state(visit), hasher.finish());
  values.assign(3, {});
  restore_state(visit, expected);
  EXPECT_EQ(hash_state(visit), hasher.finish());
}

template <class... Containers>
void expect_all_the_same() {
  for (const std::size_t size : {0, 1, 33, 17000}) (expect_the_same_as_one_by_one<Containers>(size), ...);
}

template <class... Ts>
void expect_vectors_the_same() {
  static_assert((detail::PlainArray<std::vector<Ts>> && ...));
  expect_all_the_same<std::vector<Ts>...>();
}

TEST(StateInBulk, GivesTheBytesAndHashesOfSingleNumbers) {
  expect_vectors_the_same<char, std::uint8_t, std::int16_t, char16_t, int, unsigned, long long, std::uint64_t, float,
                          double, std::byte, Tile, Slope, Mask>();
  expect_vectors_the_same<Vec3, glm::ivec2, Quat, Mat3, Duration, NodeId, Pose, Transform, Bounds, Ray,
                          std::array<std::array<Slope, 3>, 2>>();
  expect_all_the_same<std::vector<bool>, std::deque<int>, std::list<Vec2>>();
}

TEST(StateInBulk, TakesSpansAndNestedArraysButNotOverAStructsOwnFunction) {
  struct Swapped {
    int a = 1;
    int b = 2;
    void state(State& state) {
      state("b", b);
      state("a", a);
    }
  };
  std::uint8_t grid[2][2] = {{1, 200}, {3, 4}};
  std::span<std::uint8_t> row = grid[0];
  std::vector<std::vector<int>> ragged{{-1}, {}};
  std::vector<Swapped> pairs(1);
  Bytes bytes;
  save_state(
      [&](State& state) {
        state("grid", grid);
        state("row", row);
        state("ragged", ragged);
        state("pairs", pairs);
      },
      bytes);
  const std::array<std::uint8_t, 15> expected{1, 200, 1, 3, 4, 1, 200, 1, 2, 1, 1, 0, 1, 4, 2};
  EXPECT_TRUE(std::ranges::equal(bytes, std::as_bytes(std::span(expected))));
}

TEST(StateInBulk, RefusesANumberThatNeverEnds) {
  std::array<int, 2> values{};
  const StateFunction visit = [&](State& state) { state("values", values); };
  EXPECT_ERROR(restore_state(visit, Bytes(30, std::byte{0x80})), "over 64 bits");
  EXPECT_ERROR(restore_state(visit, Bytes(3, std::byte{0x80})), "the saved state ends");
}

struct Terrain {
  std::vector<Vec3> points = std::vector<Vec3>(5000, Vec3(1));
  std::optional<int> none;
  std::deque<std::uint8_t> cells = std::deque<std::uint8_t>(9000, 7);
  std::string name = "hills";

  StateFunction visit() {
    return [this](State& state) {
      state("points", points);
      state("none", none);
      state("cells", cells);
      state("name", name);
    };
  }
};

TEST(StateRows, AreAWindowOnTheWholeList) {
  Terrain terrain;
  const std::vector<StateField> all = list_state(terrain.visit());
  ASSERT_EQ(all.size(), 24004U);
  for (const std::ptrdiff_t first : {0, 1, 4090, 14995, 19000, 23994}) {
    const StateRows rows = list_state_rows(terrain.visit(), {static_cast<std::size_t>(first), 10});
    EXPECT_EQ(rows.total, all.size());
    EXPECT_EQ(rows.fields, std::vector(all.begin() + first, all.begin() + first + 10)) << first;
  }
  EXPECT_EQ(list_state_rows(terrain.visit(), {24003, 5, 2}).fields, (std::vector<StateField>{{"name", "\"hi\"..."}}));
}

TEST(StateRows, NameTheFirstElementThatDiffers) {
  Terrain a;
  Terrain b;
  const auto difference = [&] { return first_difference_between(a.visit(), b.visit()); };
  b.cells.pop_front();  // The same values, at other places in the deque's blocks.
  b.cells.push_back(7);
  EXPECT_EQ(difference(), std::nullopt);
  b.name = "dales";
  EXPECT_EQ(difference(), "name: \"hills\" vs \"dales\"");
  b.cells[8999] = 8;
  EXPECT_EQ(difference(), "cells[8999]: 7 vs 8");
  b.points[4321].z = 2;
  EXPECT_EQ(difference(), "points[4321].z: 1 vs 2");
  b.points.pop_back();
  EXPECT_EQ(difference(), "points.size: 5000 vs 4999");
  EXPECT_EQ(first_difference_between([](State&) {}, a.visit()), "points.size: absent vs 5000");
}

}  // namespace
}  // namespace tactus
