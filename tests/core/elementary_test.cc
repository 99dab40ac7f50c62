#include <gtest/gtest.h>
#include <tactus/core/elementary.h>
#include <tactus/core/random.h>

#include <bit>
#include <cmath>
#include <limits>
#include <vector>

#include "core/internal/hasher.h"

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

namespace tactus {
namespace {

using Precise = long double;

template <class T>
using BitsOf = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

/// One of ours, and the system's in a wider type. Those of one argument ignore the second.
template <class T>
struct Elementary {
  const char* name;
  T (*ours)(T, T);
  Precise (*reference)(Precise, Precise);
};

#define UNARY(f)                                                                          \
  {                                                                                       \
#f, [](T x, T) { return tactus::f(x); }, [](Precise x, Precise) { return std::f(x); } \
  }
#define BINARY(f)                                                                                   \
  {                                                                                                 \
#f, [](T x, T y) { return tactus::f(x, y); }, [](Precise x, Precise y) { return std::f(x, y); } \
  }

template <class T>
const std::vector<Elementary<T>> elementaries{UNARY(sin), UNARY(cos), UNARY(tan),    UNARY(asin), UNARY(acos),
                                              UNARY(exp), UNARY(log), BINARY(atan2), BINARY(pow)};

/// Every pair of the special numbers, then `count` rounds of pairs from the ranges where errors are largest.
template <class T>
std::vector<std::pair<T, T>> operands(int count) {
  using Limits = std::numeric_limits<T>;
  std::vector<T> special;
  for (const T size : {T(0), Limits::denorm_min(), 3 * Limits::denorm_min(), Limits::min(), T(1e-20), T(0.5),
                       1 - Limits::epsilon() / 2, T(1), 1 + Limits::epsilon(), T(2), T(2.5), T(3), T(0x1p23 + 1),
                       T(0x1p52 + 1), T(0x1p53), T(0x1p70), Limits::max(), Limits::infinity(), Limits::quiet_NaN()}) {
    special.insert(special.end(), {size, -size});
  }
  std::vector<std::pair<T, T>> pairs;
  for (const T x : special) {
    for (const T y : special) pairs.emplace_back(x, y);
  }

  Random random(1);
  const auto within = [&](double size) { return (static_cast<double>(random.bits() >> 11U) * 0x1p-52 - 1) * size; };
  const auto any = [&] {
    const T value = std::bit_cast<T>(static_cast<BitsOf<T>>(random.bits()));
    return std::isnan(value) ? T(1) : value;
  };
  const double range = sizeof(T) == 4 ? 105 : 746;
  const auto add = [&](auto x, auto y) {
    const auto second = static_cast<T>(y());  // Apart, since compilers differ in the order of arguments.
    pairs.emplace_back(static_cast<T>(x()), second);
  };
  for (int i = 0; i < count; ++i) {
    add(any, any);
    add(any, [&] { return within(1.1); });
    add([&] { return within(1); }, [&] { return within(1); });
    add([&] { return within(range); }, [&] { return random.integer(-20, 20); });
    add([&] { return 1 + within(0.45); }, [&] { return within(3 * range); });
    add([&] { return 1 + within(1e-5); }, [&] { return within(1e5 * range); });
    add([&] { return random.integer(1, 1 << (i % 30)) * 1.5707963267948966; }, [&] { return within(10); });
  }
  return pairs;
}

/// In units of the last place. A zero or an infinity has to be the right one.
template <class T>
double error_in_ulps(T value, Precise exact) {
  constexpr double wrong = 1e9;
  const auto rounded = static_cast<T>(exact);
  if (std::isnan(exact) || std::isnan(value)) return std::isnan(exact) && std::isnan(value) ? 0 : wrong;
  if (std::signbit(value) != std::signbit(exact)) return wrong;
  if (exact == 0 || std::isinf(rounded)) return value == rounded ? 0 : wrong;
  const int exponent = std::max(std::ilogb(exact) + 1, std::numeric_limits<T>::min_exponent);
  return static_cast<double>(std::ldexp(std::abs(value - exact), std::numeric_limits<T>::digits - exponent));
}

/// With TACTUS_MATHS_ROUNDS set, it takes that many rounds and prints the worst errors.
template <class T>
void expect_errors_under(double bound) {
  if (std::numeric_limits<Precise>::digits < std::numeric_limits<T>::digits + 11) GTEST_SKIP() << "no wider type";
  // MinGW's sin is wrong for large angles, and musl's exp is no better for the wider type than for doubles.
  const volatile Precise large = 1e22, one = 1;
  if (static_cast<double>(std::sin(large)) != -0x1.b453ab76bf397p-1 ||
      (sizeof(T) == sizeof(double) && std::exp(one) == static_cast<double>(std::exp(one)))) {
    GTEST_SKIP() << "this system's own functions are not good enough to judge by";
  }
  const char* rounds = std::getenv("TACTUS_MATHS_ROUNDS");
  const auto pairs = operands<T>(rounds != nullptr ? std::stoi(rounds) : 3000);
  for (const Elementary<T>& function : elementaries<T>) {
    double worst = 0;
    for (const auto& [x, y] : pairs) {
      const double error = error_in_ulps(function.ours(x, y), function.reference(x, y));
      ASSERT_LT(error, bound) << function.name << std::hexfloat << " of " << x << ", " << y;
      worst = std::max(worst, error);
    }
    if (rounds != nullptr) std::printf("%s: %.4f\n", function.name, worst);
  }
}

TEST(Elementary, FloatsHaveTheStatedError) { expect_errors_under<float>(0.501); }

TEST(Elementary, DoublesHaveTheStatedError) { expect_errors_under<double>(0.6); }

// The answers were worked out to 2,000 bits with mpmath, and rounded.
TEST(Elementary, GivesTheKnownAnswers) {
  EXPECT_EQ(tactus::sin(1), 0x1.aed548f090ceep-1);
  EXPECT_EQ(tactus::sin(1e+22), -0x1.b453ab76bf397p-1);
  EXPECT_EQ(tactus::cos(0x1.6ac5b262ca1ffp849), -0x1.14ae72e6ba22fp-61) << "the nearest to a multiple of π/2";
  EXPECT_EQ(tactus::cos(1.7976931348623157e+308), -0x1.fffe62ecfab75p-1);
  EXPECT_EQ(tactus::tan(1.5707963267948966), 0x1.d02967c31cdb5p+53);
  EXPECT_EQ(tactus::asin(0.3), 0x1.380159e14f6ffp-2);
  EXPECT_EQ(tactus::acos(-0.999), 0x1.8c66280ae928ep+1);
  EXPECT_EQ(tactus::atan2(-2, -3), -0x1.46dc09ec29433p+1);
  EXPECT_EQ(tactus::exp(1), 0x1.5bf0a8b145769p+1);
  EXPECT_EQ(tactus::exp(-740), 0x0.0000000000055p-1022);
  EXPECT_EQ(tactus::log(10), 0x1.26bb1bbb55516p+1);
  EXPECT_EQ(tactus::log(5e-324), -0x1.74385446d71c3p+9);
  EXPECT_EQ(tactus::pow(1.0000001, 5000000000.0), 0x1.45b81b30a1ec6p+721);
  EXPECT_EQ(tactus::pow(-1.1, -301), -0x1.871cc43362bf7p-42);
  EXPECT_EQ(tactus::sin(3e+38f), 0x1.bff388p-1f);
  EXPECT_EQ(tactus::cos(0.5f), 0x1.c15280p-1f);
  EXPECT_EQ(tactus::tan(11.0f), -0x1.c3e6d6p+7f);
  EXPECT_EQ(tactus::asin(-0.7f), -0x1.8d00e6p-1f);
  EXPECT_EQ(tactus::acos(0.1f), 0x1.787b22p+0f);
  EXPECT_EQ(tactus::atan2(1.0f, -7.0f), 0x1.7ff606p+1f);
  EXPECT_EQ(tactus::exp(-100.0f), 0x1.b00000p-145f);
  EXPECT_EQ(tactus::log(0.9f), -0x1.af8e8ap-4f);
  EXPECT_EQ(tactus::pow(0.5f, 2.4f), 0x1.8405fep-3f);
}

TEST(Elementary, APowerThatCanBeExactIs) {
  for (int base = -30; base <= 30; ++base) {
    double product = 1;
    for (int exponent = 0; exponent <= 10; ++exponent, product *= base) ASSERT_EQ(tactus::pow(base, exponent), product);
    ASSERT_EQ(tactus::pow(base * base, 0.5f), std::abs(base));
  }
  for (int exponent = -1074; exponent <= 1023; ++exponent) ASSERT_EQ(tactus::pow(2, exponent), std::ldexp(1, exponent));
}

static_assert(std::same_as<decltype(tactus::sin(1.0f)), float> && std::same_as<decltype(tactus::sin(1U)), double>);
static_assert(std::same_as<decltype(tactus::pow(1.0f, 2.0f)), float>);
static_assert(std::same_as<decltype(tactus::pow(1.0f, 2)), double>);
static_assert(std::same_as<decltype(tactus::atan2(1.0, 2.0f)), double>);

template <class T>
Hash hash_of_results(const std::vector<std::pair<T, T>>& pairs) {
  Hasher hasher;
  for (const Elementary<T>& function : elementaries<T>) {
    for (const auto& [x, y] : pairs) hasher.add(function.ours(x, y));
  }
  return hasher.finish();
}

// Apps' recordings depend on these bits, so they change only with simulation_version.
TEST(Elementary, EveryBitIsPinned) {
  EXPECT_EQ(hash_of_results(operands<float>(1000)), Hash{0xCB42A0F9A5987DED});
  EXPECT_EQ(hash_of_results(operands<double>(1000)), Hash{0xD562CA4E5DFD1597});
}

#ifdef __SSE2__
TEST(Elementary, AProcessorThatFlushesSubnormalsChangesNothing) {
  const auto floats = operands<float>(1000);
  const auto doubles = operands<double>(1000);
  const std::pair usual(hash_of_results(floats), hash_of_results(doubles));
  const unsigned mode = _mm_getcsr();
  _mm_setcsr(mode | 0x8040U);  // As linking with -ffast-math does.
  const std::pair flushed(hash_of_results(floats), hash_of_results(doubles));
  _mm_setcsr(mode);
  EXPECT_EQ(flushed, usual);
}
#endif

template <class T>
void expect_even_turns(double tolerance) {
  using Wide = glm::qua<Precise>;
  Random random(2);
  for (int i = 0; i < 3000; ++i) {
    const Wide from = glm::normalize(Wide(random.rotation()));
    const glm::vec<3, Precise> axis = glm::normalize(glm::vec<3, Precise>(random.direction()));
    const Precise angle = std::ldexp(random.range(0, 3.14f), i % 2 == 0 ? 0 : -random.integer(0, 70));
    const float fraction = random.uniform();
    const Wide to = from * glm::angleAxis(angle, axis);
    const Wide expected = from * glm::angleAxis(angle * fraction, axis);
    const glm::qua<T> result = tactus::slerp(glm::qua<T>(from), glm::qua<T>(i % 3 == 0 ? -to : to), fraction);
    for (int part = 0; part < 4; ++part) ASSERT_LE(std::abs(result[part] - expected[part]), tolerance) << i;
  }
}

TEST(Slerp, TurnsEvenlyTheShortWayRound) {
  expect_even_turns<float>(1e-7);
  expect_even_turns<double>(1e-15);
}

TEST(Slerp, KeepsItsEndsAndGoesOnPastThem) {
  const Quat from(0.6f, 0, 0.8f, 0);
  const Quat to(0.5f, 0.5f, 0.5f, 0.5f);
  EXPECT_EQ(tactus::slerp(from, to, 0), from);
  EXPECT_EQ(tactus::slerp(from, to, 1), to);
  EXPECT_EQ(tactus::slerp(from, -from, 0.5), from);
  EXPECT_NEAR(tactus::slerp(no_rotation, to, 3).w, -1, 1e-7);
  EXPECT_EQ(tactus::slerp(no_rotation, to, 0.5f), Quat(0.8660254f, Vec3(0.28867513f)));
  EXPECT_TRUE(std::isnan(tactus::slerp(from, to, std::numeric_limits<float>::infinity()).w));
}

}  // namespace
}  // namespace tactus
