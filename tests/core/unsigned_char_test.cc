// Compiled with -funsigned-char, as all code is on Arm.

#include <gtest/gtest.h>
#include <tactus/core/state_io.h>

namespace tactus {
namespace {

static_assert(std::is_unsigned_v<char>);

template <class Character>
struct Letters {
  enum class Grade : Character {};

  Character one{};
  Grade grade{};
  std::vector<Character> many{};
  std::vector<Grade> grades{};

  void operator()(State& state) {
    state("one", one);
    state("grade", grade);
    state("many", many);
    state("grades", grades);
  }
  friend bool operator==(const Letters&, const Letters&) = default;
};

template <class Character>
Letters<Character> high_letters() {
  const auto high = static_cast<Character>(0xE9);
  const typename Letters<Character>::Grade grade{high};
  return {high, grade, std::vector(100, high), std::vector(100, grade)};
}

TEST(State, ACharIsVisitedAsSignedOnEveryPlatform) {
  Bytes plain;
  Bytes with_sign;
  save_state(high_letters<char>(), plain);
  save_state(high_letters<signed char>(), with_sign);
  EXPECT_EQ(plain, with_sign);
  EXPECT_EQ(hash_state(high_letters<char>()), hash_state(high_letters<signed char>()));
  EXPECT_EQ(dump_state(high_letters<char>()), dump_state(high_letters<signed char>()));

  Letters<char> restored;
  restore_state(std::ref(restored), with_sign);
  EXPECT_TRUE(restored == high_letters<char>());
}

}  // namespace
}  // namespace tactus
