#include "core/internal/state_bytes.h"

#include <tactus/core/error.h>

#include <cstring>

namespace tactus {
namespace {

// Elements with no fields take no bytes, so a list may be this much longer than the bytes that follow it.
constexpr std::size_t most_empty_elements = 4096;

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
  const std::uint64_t doubled = static_cast<std::uint64_t>(value) << 1U;
  put_number(value < 0 ? ~doubled : doubled);
}

template <class Buffer>
void StateWriter<Buffer>::field(std::string_view /*name*/, std::string& value) {
  put_number(value.size());
  put(std::as_bytes(std::span(value)));
}

template <class Buffer>
void StateWriter<Buffer>::put_number(std::uint64_t value) {
  for (; value >= 0x80; value >>= 7U) out_.push_back(static_cast<typename Buffer::value_type>((value & 0x7FU) | 0x80U));
  out_.push_back(static_cast<typename Buffer::value_type>(value));
}

template <class Buffer>
void StateWriter<Buffer>::put(std::span<const std::byte> bytes) {
  for (const std::byte byte : bytes) out_.push_back(static_cast<typename Buffer::value_type>(byte));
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

void StateReader::field(std::string_view name, std::int64_t& value) {
  const std::uint64_t folded = take_number(name);
  value = static_cast<std::int64_t>((folded & 1U) != 0 ? ~(folded >> 1U) : folded >> 1U);
}

void StateReader::field(std::string_view name, std::string& value) {
  const std::span<const std::byte> bytes = take(name, take_number(name));
  value.assign(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

std::uint64_t StateReader::take_number(std::string_view name) {
  std::uint64_t value = 0;
  for (unsigned shift = 0; shift < 64; shift += 7) {
    const auto byte = std::to_integer<std::uint64_t>(take(name, 1)[0]);
    value |= (byte & 0x7FU) << shift;
    if (byte < 0x80) return value;
  }
  fail("the saved state has a number of over 64 bits at ", in_quotes(name));
}

std::span<const std::byte> StateReader::take(std::string_view name, std::uint64_t count) {
  if (count > rest_.size()) fail("the saved state ends before ", in_quotes(name));
  const std::span<const std::byte> taken = rest_.first(count);
  rest_ = rest_.subspan(count);
  return taken;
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
