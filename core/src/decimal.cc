#include "core/internal/decimal.h"

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <cmath>
#include <cstdlib>
#include <string>

namespace tactus {

template <class Real>
std::optional<Real> parse_real(std::string_view text) {
  if (text.empty() || text[0] == '+' || text.find_first_of(",xX \t\n\v\f\r") != text.npos) return std::nullopt;
  std::string local(text);
  if (const std::size_t point = local.find('.'); point != local.npos)
    local.replace(point, 1, std::localeconv()->decimal_point);
  char* end = nullptr;
  errno = 0;
  const auto value = static_cast<Real>(std::is_same_v<Real, float> ? std::strtof(local.c_str(), &end)
                                                                   : std::strtod(local.c_str(), &end));
  const bool out_of_range = errno == ERANGE && (value == 0 || std::isinf(value));
  return end == local.c_str() + local.size() && !out_of_range ? std::optional(value) : std::nullopt;
}

template std::optional<float> parse_real(std::string_view);
template std::optional<double> parse_real(std::string_view);

std::optional<float> parse_float(std::string_view text) {
  const std::optional<float> value = parse_number<float>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<Duration> parse_duration(std::string_view text, Duration unit) {
  if (text.starts_with('+')) text.remove_prefix(1);
  const std::size_t e = text.find_first_of("eE");
  const std::optional<int> exponent = e == std::string_view::npos ? 0 : parse_number<int>(text.substr(e + 1));
  std::string digits(text.substr(0, e));
  const std::size_t point = std::min(digits.find('.'), digits.size());
  digits.erase(point, 1);
  if (!exponent || std::abs(std::int64_t{*exponent}) > 100 || digits.empty() ||
      digits.find_first_not_of("0123456789") != std::string::npos) {
    return std::nullopt;
  }

  // How many of the digits stand before the point once the number is in nanoseconds.
  auto whole = static_cast<std::int64_t>(point) + *exponent;
  for (std::int64_t size = unit.count(); size > 1; size /= 10) ++whole;
  const auto digit = [&](std::int64_t at) { return at >= 0 && at < std::ssize(digits) ? digits[at] - '0' : 0; };
  std::int64_t count = 0;
  for (std::int64_t at = 0; at < whole; ++at) {
    if (count > (Duration::max().count() - 10) / 10) return std::nullopt;
    count = count * 10 + digit(at);
  }
  return Duration(count + (digit(whole) >= 5 ? 1 : 0));
}

std::string seconds_text(Duration time) {
  const std::lldiv_t parts = std::lldiv(time.count(), 1'000'000'000);
  std::string fraction = std::to_string(1'000'000'000 + std::abs(parts.rem)).replace(0, 1, ".");
  fraction.erase(fraction.find_last_not_of(".0") + 1);
  return (time < Duration::zero() ? "-" : "") + std::to_string(std::abs(parts.quot)) + fraction;
}

}  // namespace tactus
