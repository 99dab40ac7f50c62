#include "core/internal/state_bytes.h"

#include <tactus/core/error.h>

#include <cstring>
#include <utility>

#include "core/internal/leb128.h"

namespace tactus {
namespace {

// Elements with no fields take no bytes, so a list may be this much longer than the bytes that follow it.
constexpr std::size_t most_empty_elements = 4096;

using NumberKind = detail::NumberRun::Kind;

// Stands in for a writer's buffer, and compares what it is given with earlier bytes.
struct ByteMatcher {
  using value_type = std::byte;  // NOLINT(readability-identifier-naming): as a container's

  void push_back(std::byte byte) { compare({&byte, 1}); }
  void compare(std::span<const std::byte> bytes) {
    same = same && bytes.size() <= rest.size() && std::memcmp(bytes.data(), rest.data(), bytes.size()) == 0;
    if (same) rest = rest.subspan(bytes.size());
  }

  std::span<const std::byte> rest;
  bool same = true;
};

void append_bytes(Bytes& out, std::span<const std::byte> bytes) { out.insert(out.end(), bytes.begin(), bytes.end()); }
void append_bytes(ByteMatcher& out, std::span<const std::byte> bytes) { out.compare(bytes); }
void append_bytes(std::string& out, std::span<const std::byte> bytes) {
  out.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

// Calls `use` with a value of the type that a run of whole numbers holds, and one of the type that each is visited as.
template <class Use>
void with_whole_types(const detail::NumberRun& run, const Use& use) {
  const auto of_width = [&]<class Unsigned>(Unsigned narrow) {
    switch (run.kind) {
      case NumberKind::signed_whole: return use(std::make_signed_t<Unsigned>{}, std::int64_t{});
      case NumberKind::unsigned_enum: return use(narrow, std::int64_t{});
      default: return use(narrow, std::uint64_t{});
    }
  };
  if (run.kind == NumberKind::truth) return use(bool{}, bool{});
  switch (run.width) {
    case 1: return of_width(std::uint8_t{});
    case 2: return of_width(std::uint16_t{});
    case 4: return of_width(std::uint32_t{});
    default: return of_width(std::uint64_t{});
  }
}

// Codes numbers from the front of `numbers` while `block` has room, and returns the part of it that is filled.
template <class Narrow, class Wide>
std::span<const std::byte> to_leb128(std::span<const std::byte>& numbers, std::span<std::byte> block) {
  const std::size_t count = std::min(numbers.size() / sizeof(Narrow), block.size() / longest_leb128);
  const std::byte* const in = numbers.data();
  std::byte* out = block.data();
  for (std::size_t i = 0; i < count; ++i) {
    Narrow narrow;
    std::memcpy(&narrow, in + i * sizeof(Narrow), sizeof(Narrow));
    const auto wide = static_cast<Wide>(narrow);  // NOLINT(bugprone-signed-char-misuse): it keeps its sign
    std::uint64_t value = std::is_signed_v<Wide> ? zigzag(static_cast<std::int64_t>(wide)) : wide;
    for (; value >= 0x80; value >>= 7U) *out++ = static_cast<std::byte>((value & 0x7FU) | 0x80U);
    *out++ = static_cast<std::byte>(value);
  }
  numbers = numbers.subspan(count * sizeof(Narrow));
  return {block.data(), out};
}

[[noreturn]] void fail_to_read_number(std::string_view name, std::ptrdiff_t bytes_left) {
  if (std::cmp_less(bytes_left, longest_leb128)) fail("the saved state ends before ", in_quotes(name));
  fail("the saved state has a number of over 64 bits at ", in_quotes(name));
}

}  // namespace

template <class Buffer>
void StateWriter<Buffer>::length(std::size_t& count) {
  put_number(count);
}
template <class Buffer>
void StateWriter<Buffer>::field(std::string_view /*name*/, bool& value) {
  put_number(value ? 1 : 0);
}
template <class Buffer>
void StateWriter<Buffer>::field(std::string_view /*name*/, std::uint64_t& value) {
  put_number(value);
}
template <class Buffer>
void StateWriter<Buffer>::field(std::string_view /*name*/, float& value) {
  put(std::as_bytes(std::span(&value, 1)));
}
template <class Buffer>
void StateWriter<Buffer>::field(std::string_view /*name*/, double& value) {
  put(std::as_bytes(std::span(&value, 1)));
}

template <class Buffer>
void StateWriter<Buffer>::field(std::string_view /*name*/, std::int64_t& value) {
  put_number(zigzag(value));
}

template <class Buffer>
void StateWriter<Buffer>::field(std::string_view /*name*/, std::string& value) {
  put_number(value.size());
  put(std::as_bytes(std::span(value)));
}

template <class Buffer>
void StateWriter<Buffer>::put_number(std::uint64_t value) {
  append_leb128(out_, value);
}

template <class Buffer>
void StateWriter<Buffer>::put(std::span<const std::byte> bytes) {
  if (!bytes.empty()) append_bytes(out_, bytes);
}

template <class Buffer>
bool StateWriter<Buffer>::numbers(const detail::NumberRun& run) {
  if (coding_ == ArrayCoding::native || run.kind == NumberKind::real) {
    put(run.bytes);
    return true;
  }
  with_whole_types(run, [&]<class Narrow, class Wide>(Narrow, Wide) {
    std::array<std::byte, 512 * longest_leb128> block;
    for (std::span<const std::byte> rest = run.bytes; !rest.empty();) put(to_leb128<Narrow, Wide>(rest, block));
  });
  return true;
}

template class StateWriter<Bytes>;
template class StateWriter<std::string>;

void StateReader::finish() const {
  if (!rest_.empty()) fail("the saved state has ", rest_.size(), " bytes more than its state function names");
}

void StateReader::length(std::size_t& count) {
  const std::uint64_t saved = take_number("a list");
  if (saved > rest_.size() + most_empty_elements) fail("the saved state ends inside a list of ", saved, " elements");
  count = saved;
}

void StateReader::field(std::string_view name, bool& value) { value = take_number(name) != 0; }
void StateReader::field(std::string_view name, std::uint64_t& value) { value = take_number(name); }
void StateReader::field(std::string_view name, float& value) { std::memcpy(&value, take(name, 4).data(), 4); }
void StateReader::field(std::string_view name, double& value) { std::memcpy(&value, take(name, 8).data(), 8); }

void StateReader::field(std::string_view name, std::int64_t& value) { value = unzigzag(take_number(name)); }

void StateReader::field(std::string_view name, std::string& value) {
  const std::span<const std::byte> bytes = take(name, take_number(name));
  value.assign(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

bool StateReader::numbers(const detail::NumberRun& run) {
  if (coding_ == ArrayCoding::native || run.kind == NumberKind::real) {
    std::memcpy(run.bytes.data(), take("the end of a list", run.bytes.size()).data(), run.bytes.size());
    return true;
  }
  with_whole_types(run, [&]<class Narrow, class Wide>(Narrow, Wide) {
    const std::span<std::byte> out = run.bytes;
    const std::byte* in = rest_.data();
    const std::byte* const end = in + rest_.size();
    for (std::size_t at = 0; at < out.size(); at += sizeof(Narrow)) {
      std::uint64_t value = 0;
      const std::byte* const next = from_leb128(in, end, value);
      if (next == nullptr) fail_to_read_number("the end of a list", end - in);
      in = next;
      const auto narrow = std::is_signed_v<Wide> ? static_cast<Narrow>(unzigzag(value)) : static_cast<Narrow>(value);
      std::memcpy(out.data() + at, &narrow, sizeof(Narrow));
    }
    rest_ = {in, end};
  });
  return true;
}

std::uint64_t StateReader::take_number(std::string_view name) {
  std::uint64_t value = 0;
  const std::byte* const end = rest_.data() + rest_.size();
  const std::byte* const next = from_leb128(rest_.data(), end, value);
  if (next == nullptr) fail_to_read_number(name, std::ssize(rest_));
  rest_ = {next, end};
  return value;
}

std::span<const std::byte> StateReader::take(std::string_view name, std::uint64_t count) {
  if (count > rest_.size()) fail("the saved state ends before ", in_quotes(name));
  const std::span<const std::byte> taken = rest_.first(count);
  rest_ = rest_.subspan(count);
  return taken;
}

bool StateHasher::numbers(const detail::NumberRun& run) {
  if (run.kind != NumberKind::real) {
    with_whole_types(run, [&]<class Narrow, class Wide>(Narrow, Wide) { hasher_.add_each<Narrow, Wide>(run.bytes); });
  } else if (run.width == sizeof(float)) {
    hasher_.add_each<float, float>(run.bytes);
  } else {
    hasher_.add_each<double, double>(run.bytes);
  }
  return true;
}

void StateCopy::take(const StateFunction& visit, std::optional<std::size_t> expected_bytes) {
  bytes_.clear();
  bytes_.reserve(expected_bytes.value_or(0));
  StateWriter writer(bytes_, ArrayCoding::native);
  visit(writer);
  if (expected_bytes) bytes_.shrink_to_fit();
}

void StateCopy::restore(const StateFunction& visit) const {
  StateReader reader(bytes_, ArrayCoding::native);
  visit(reader);
  reader.finish();
}

bool StateCopy::matches(const StateFunction& visit) const {
  ByteMatcher matcher{bytes_};
  StateWriter writer(matcher, ArrayCoding::native);
  visit(writer);
  return matcher.same && matcher.rest.empty();
}

void save_state(const StateFunction& visit, Bytes& out) {
  out.clear();
  StateWriter writer(out);
  visit(writer);
}

void restore_state(const StateFunction& visit, std::span<const std::byte> bytes) {
  StateReader reader(bytes);
  visit(reader);
  reader.finish();
}

Hash hash_state(const StateFunction& visit) {
  Hasher hasher;
  StateHasher state(hasher);
  visit(state);
  return hasher.finish();
}

}  // namespace tactus
