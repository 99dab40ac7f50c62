// What processors and standard libraries would do differently, if left to themselves.

#include <gtest/gtest.h>
#include <tactus/core/state.h>
#include <tactus/core/state_io.h>

#include <bit>

#include "core/internal/decimal.h"

namespace tactus::portability_test {

template <class T>
Hash hash_of(T value) {
  return hash_state([&](State& state) { state("value", value); });
}

TEST(Portability, EveryNanHasOneHashAloneAndInBulk) {
  const auto x86 = std::bit_cast<float>(0xffc00000U), arm = std::bit_cast<float>(0x7fc00000U);
  EXPECT_EQ(hash_of(x86), hash_of(arm));
  EXPECT_EQ(hash_of(std::bit_cast<double>(0xfff8000000000001ULL)),
            hash_of(std::bit_cast<double>(0x7ff8000000000000ULL)));
  EXPECT_EQ(hash_of(std::vector(37, Vec3(1, x86, 2))), hash_of(std::vector(37, Vec3(1, arm, 2))));
  EXPECT_NE(hash_of(arm), hash_of(HUGE_VALF));
  EXPECT_NE(hash_of(0.0f), hash_of(-0.0f));
}

TEST(Portability, WholeNumbersHashAlikeWhateverTheirWidth) {
  EXPECT_EQ(hash_of(std::vector<std::size_t>(20, 7)), hash_of(std::vector<std::uint32_t>(20, 7)));
  EXPECT_EQ(hash_of(-7L), hash_of(std::int64_t{-7}));
}

TEST(Portability, RealsAreReadAlikeWithAndWithoutFromChars) {
  const std::vector<std::pair<std::string_view, std::optional<float>>> cases{
      {"16.67", 16.67f}, {".5", 0.5f},  {"-1e-3", -0.001f}, {"5.", 5.0f}, {"1e-40", 1e-40f}, {"0", 0.0f},
      {"1e39", {}},      {"1e-60", {}}, {"", {}},           {" 1", {}},   {"1 ", {}},        {"1,5", {}},
      {"0x10", {}},      {"1.2.3", {}}, {"e5", {}},         {"++1", {}}};
  for (const auto& [text, value] : cases) {
    EXPECT_EQ(parse_number<float>(text), value) << text;
    EXPECT_EQ(parse_real<float>(text), value) << text;
  }
  EXPECT_EQ(parse_real<double>("0.1"), 0.1);
}

}  // namespace tactus::portability_test
