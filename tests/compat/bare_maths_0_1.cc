// Release 0.1 had no maths functions of its own, so its programs call the system's and GLM's by their bare names, with
// `using namespace tactus` in force. Each such call has to mean what it means without that directive.
// This is a unit of its own with no other header: with <cmath> alone, sin(1.0f) is a double.

#include <tactus/tactus.h>

#include <atomic>
#include <cmath>
#include <tuple>

enum Unscoped { two = 2 };

struct Degrees {
  operator double() const;
};

// Declared in each namespace anew, so that the names are looked up there.
#define BARE_CALLS                                                                                                   \
  template <class X, class Y>                                                                                        \
  auto results(X& x, Y& y)                                                                                           \
      ->std::tuple<decltype(sin(x)), decltype(cos(x)), decltype(tan(x)), decltype(asin(x)), decltype(acos(x)),       \
                   decltype(exp(x)), decltype(log(x)), decltype(pow(x, y))>;                                         \
  template <class X, class Y>                                                                                        \
  using Results = decltype(results(std::declval<X&>(), std::declval<Y&>()));                                         \
  using Angles = std::tuple<decltype(atan2(1.0f, 1.0f)), decltype(atan2(1.0, 1)), decltype(atan2(1, 1.0f))>;         \
  using Turns = std::tuple<decltype(slerp(glm::quat(), glm::quat(), 0.5f)), decltype(slerp(glm::dquat(), {}, 0.5))>; \
  using All = std::tuple<Results<float, float>, Results<float, int>, Results<const float, double>,                   \
                         Results<double, float>, Results<double, int>, Results<int, int>, Results<long, float>,      \
                         Results<long double, int>, Results<glm::vec3, glm::vec3>, Angles, Turns>;

#define SAME_WITH_TACTUS(name, directives) \
  namespace name##_alone {                 \
    directives BARE_CALLS                  \
  }                                        \
  namespace name##_with_tactus {           \
    using namespace tactus;                \
    directives BARE_CALLS                  \
  }                                        \
  static_assert(std::same_as<name##_alone::All, name##_with_tactus::All>)

// NOLINTBEGIN(performance-type-promotion-in-math-fn): the promotion is what must be kept
SAME_WITH_TACTUS(plain, );
SAME_WITH_TACTUS(standard, using namespace std;);
SAME_WITH_TACTUS(vectors, using namespace glm;);
SAME_WITH_TACTUS(both, using namespace std; using namespace glm;);
// NOLINTEND(performance-type-promotion-in-math-fn)

// The program's own functions of those names, and things that only convert to numbers.
int slerp(tactus::Quat from, tactus::Quat to, float fraction);
int slerp(tactus::Vec3 from, tactus::Vec3 to, float fraction);
int log(const std::string& message);

using namespace tactus;

static_assert(std::same_as<decltype(slerp(Quat(), Quat(), 0.5)), int>);
static_assert(std::same_as<decltype(slerp(Vec3(), Vec3(), 0.5f)), int>);
static_assert(std::same_as<decltype(log("a message")), int>);
static_assert(std::same_as<decltype(sin(Degrees())), double>);
static_assert(std::same_as<decltype(pow(two, two)), double>);
static_assert(std::same_as<decltype(exp(std::declval<std::atomic<double>&>())), double>);
static_assert(std::same_as<decltype(static_cast<double (*)(double)>(cos)), double (*)(double)>);
