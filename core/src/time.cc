#include <tactus/core/error.h>
#include <tactus/core/time.h>

#include <cmath>

namespace tactus {

Duration from_seconds(double seconds) {
  if (!(std::abs(seconds) < 9.2e9)) fail("a time must be finite and under 292 years, not ", seconds, " s");
  return Duration(std::llround(seconds * 1e9));
}

}  // namespace tactus
