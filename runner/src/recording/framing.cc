#include "runner/src/recording/framing.h"

#include "core/internal/hasher.h"

namespace tactus {
namespace {

constexpr std::byte low_bits{0x3F};
constexpr std::size_t checked_head_bytes = 5;

RecordType type_of(std::byte first, RecordingFormat format) {
  const bool compact = format != RecordingFormat::first && first > low_bits;
  return static_cast<RecordType>(compact ? first & ~low_bits : first);
}

// Carries the running hash over a record, and calls `check(offset, value)` for each of its checks until one says no. In
// format 2 no record ends in a zero, so that none can be taken for whole when its end has been lost.
template <class Check>
bool check_record(ByteView rest, RecordingFormat format, Hash& chain, const Check& check) {
  const RecordType type = type_of(rest[0], format);
  const bool second = format != RecordingFormat::first;
  if (second && type == RecordType::idle_step) {
    chain = hash_bytes({}, chain);
    return check(0, static_cast<std::byte>(type) | (static_cast<std::byte>(chain) & low_bits));
  }
  const std::optional<Record> record = record_in(rest, format);
  if (second && type == RecordType::changed_hashes) {
    if (!record) return true;
    chain = hash_bytes(record->payload, chain);
    return check(record->size - 1, static_cast<std::uint8_t>(1 + static_cast<std::uint64_t>(chain) % 255));
  }
  if (rest.size() < record_head_bytes) return true;
  // The end can be checked by one who has read nothing else.
  if (second && type == RecordType::end) chain = {};
  // The length has a check of its own, so that a damaged one is not taken for a file that was cut off.
  chain = hash_bytes(rest.first(checked_head_bytes), chain);
  if (!check(checked_head_bytes, static_cast<std::uint16_t>(chain))) return false;
  if (!record) return true;
  chain = hash_bytes(record->payload, chain);
  return check(record->size - record_tail_bytes, static_cast<std::uint32_t>(chain) | (second ? 1U << 31U : 0U));
}

// What a short record has for a part.
auto& short_part(auto& hashes, std::size_t part) {
  return part == graph_part && hashes.placement ? hashes.placement->all : hashes.parts[part];
}

}  // namespace

std::optional<Record> record_in(ByteView rest, RecordingFormat format) {
  if (rest.empty()) return std::nullopt;
  const RecordType type = type_of(rest[0], format);
  const bool second = format != RecordingFormat::first;
  if (second && type == RecordType::idle_step) return Record{type, {}, 1};
  if (second && type == RecordType::changed_hashes) {
    const auto parts = static_cast<std::size_t>(std::popcount(std::to_integer<unsigned>(rest[0] & low_bits)));
    const std::size_t length = 1 + sizeof(Hash) + 2 * parts;
    return rest.size() > length ? std::optional(Record{type, rest.first(length), length + 1}) : std::nullopt;
  }
  if (rest.size() < record_head_bytes) return std::nullopt;
  const std::size_t length = number_at<std::uint32_t>(rest, 1);
  if (rest.size() < record_head_bytes + std::uint64_t{length} + record_tail_bytes) return std::nullopt;
  return Record{type, rest.subspan(record_head_bytes, length), record_head_bytes + length + record_tail_bytes};
}

void append_record(Bytes& out, RecordType type, ByteView payload) {
  if (payload.size() > UINT32_MAX) fail("one step or keyframe is over 4 GiB, which cannot be recorded");
  append_number(out, type);
  append_number(out, static_cast<std::uint32_t>(payload.size()));
  append_number(out, std::uint16_t{0});
  out.insert(out.end(), payload.begin(), payload.end());
  append_number(out, std::uint32_t{0});
}

void append_idle_step(Bytes& out) { append_number(out, RecordType::idle_step); }

void append_changed_hashes(Bytes& out, const RecordedHashes& hashes, const RecordedHashes& before) {
  static_assert(state_part_names.size() == 7, "there are six bits, for the parts after the clock");
  const std::size_t first = out.size();
  append_number(out, RecordType::changed_hashes);
  append_number(out, hashes.whole);
  for (std::size_t part = 1; part < hashes.parts.size(); ++part) {
    if (short_part(hashes, part) == short_part(before, part)) continue;
    out[first] |= std::byte{1} << (part - 1);
    append_number(out, short_part(hashes, part));
  }
  out.emplace_back();
}

void read_changed_hashes(ByteView payload, RecordedHashes& hashes) {
  hashes.whole = number_at<Hash>(payload, 1);
  hashes.full = false;
  for (std::size_t part = 1, offset = 1 + sizeof(Hash); part < hashes.parts.size(); ++part) {
    if ((payload[0] & std::byte{1} << (part - 1)) == std::byte{0}) continue;
    short_part(hashes, part) = number_at<std::uint16_t>(payload, std::exchange(offset, offset + 2));
  }
}

void seal(std::span<std::byte> records, Hash& chain, RecordingFormat format) {
  while (const std::optional<Record> record = record_in(records, format)) {
    check_record(records, format, chain, [&](std::size_t offset, auto value) {
      std::memcpy(&records[offset], &value, sizeof value);
      return true;
    });
    records = records.subspan(record->size);
  }
}

RecordWalk::RecordWalk(ByteView file, RecordingFormat format)
    : file_(file),
      format_(format),
      zeros_from_(file.rend() -
                  std::find_if(file.rbegin(), file.rend(), [](std::byte byte) { return byte != std::byte{0}; })) {}

std::optional<Record> RecordWalk::next() {
  offset_ = next_;
  if (offset_ >= zeros_from_) return std::nullopt;
  if (complete_) fail("there is more after its end");
  const ByteView rest = file_.subspan(offset_);
  const bool right = check_record(rest, format_, chain_, [&](std::size_t offset, auto value) {
    if (number_at<decltype(value)>(rest, offset) == value) return true;
    // After a power cut, a file may have its new length and zeros in place of what was last written.
    if (offset_ + offset + sizeof value <= zeros_from_) fail("a checksum is wrong");
    return false;
  });
  const std::optional<Record> record = right ? record_in(rest, format_) : std::nullopt;
  if (!record) return std::nullopt;
  next_ += record->size;
  complete_ = record->type == RecordType::end;
  return record;
}

}  // namespace tactus
