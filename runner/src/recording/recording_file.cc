#include "runner/src/recording/recording_file.h"

#include <cstring>

#include "core/internal/checks.h"
#include "core/internal/files.h"
#include "runner/internal/setting_checks.h"
#include "runner/src/recording/format_1.h"

namespace tactus {
namespace {

using format_1::record_head_bytes;
using format_1::record_tail_bytes;
using format_1::RecordType;
using ByteView = std::span<const std::byte>;

template <class Number>
Number number_at(ByteView bytes, std::size_t offset) {
  Number number{};
  std::memcpy(&number, bytes.data() + offset, sizeof number);
  return number;
}

void read_header(Recording& recording, ByteView payload) {
  recording.header = format_1::decode_header(payload);
  check_rate(recording.header.rate);
  check_start_time(recording.header.start_time);
  validate(recording.header.physics);
  recording.takes.emplace_back();
}

void read_step(Take& take, ByteView payload) {
  auto arrivals = format_1::decode_step(payload);
  for (const Arrival& arrival : arrivals) {
    if (const auto* input = std::get_if<InputEvent>(&arrival.what)) validate(*input);
    if (const auto* change = std::get_if<RateChange>(&arrival.what)) check_rate(change->rate);
  }
  if (!arrivals.empty()) take.arrivals[take.steps] = std::move(arrivals);
  ++take.steps;
}

void read_view(Take& take, ByteView payload) {
  auto view = format_1::decode_view(payload);
  validate(view.camera);
  require_finite("the view's position", view.pose.position);
  view.pose.rotation = require_rotation("the view's rotation", view.pose.rotation);
  take.views[take.steps] = view;
}

void read_branch(Take& take, ByteView payload) {
  const auto step = format_1::decode_branch(payload);
  if (step < 0 || step > take.steps) fail("it branches at step ", step, " of ", take.steps);
  take.steps = step;
  take.arrivals.erase(take.arrivals.lower_bound(step), take.arrivals.end());
  take.views.erase(take.views.lower_bound(step), take.views.end());
  take.hashes.resize(step + 1);
}

void read_record(Recording& recording, RecordType type, ByteView payload) {
  if (recording.complete) fail("there is more after its end");
  if (recording.takes.empty() != (type == RecordType::header)) fail("its header is out of place");
  if (type == RecordType::header) return read_header(recording, payload);

  Take& take = recording.takes.back();
  // Hashes follow every step and open every take. Only the end can come instead, after a step that failed.
  const bool hashes_due = std::ssize(take.hashes) == take.steps;
  const bool anywhere = type == RecordType::end || type == RecordType::command;
  if (!anywhere && hashes_due != (type == RecordType::hashes)) fail("its records are out of order");
  switch (type) {
    case RecordType::step: return read_step(take, payload);
    case RecordType::hashes: return take.hashes.push_back(format_1::decode_hashes(payload));
    case RecordType::view: return read_view(take, payload);
    case RecordType::branch: return read_branch(take, payload);
    case RecordType::command:
      format_1::decode_command(payload);
      ++recording.commands;
      return;
    case RecordType::reset:
    case RecordType::restart:
      recording.takes.push_back({.start = type == RecordType::reset ? TakeStart::reset : TakeStart::restart});
      ++recording.commands;
      return;
    case RecordType::end: recording.complete = true; return;
    default: fail("there is no record of type ", static_cast<int>(type));
  }
}

// Returns the record's whole size, or 0 if the file ends inside it.
std::size_t read_framed(Recording& recording, ByteView rest, Hash& chain) {
  if (rest.size() < record_head_bytes) return 0;
  // The length has a check of its own, so that a damaged one is not taken for a file that was cut off.
  chain = hash_bytes(rest.first(5), chain);
  if (static_cast<std::uint16_t>(chain) != number_at<std::uint16_t>(rest, 5)) fail("a checksum is wrong");
  const std::size_t length = number_at<std::uint32_t>(rest, 1);
  if (rest.size() < record_head_bytes + length + record_tail_bytes) return 0;
  const ByteView payload = rest.subspan(record_head_bytes, length);
  chain = hash_bytes(payload, chain);
  if (static_cast<std::uint32_t>(chain) != number_at<std::uint32_t>(rest, record_head_bytes + length))
    fail("a checksum is wrong");
  read_record(recording, number_at<RecordType>(rest, 0), payload);
  return record_head_bytes + length + record_tail_bytes;
}

}  // namespace

Recording parse_recording(ByteView bytes, std::string_view name, const Log& log) {
  std::size_t offset = recording_magic.size() + sizeof(std::uint32_t);
  if (bytes.size() < offset || std::memcmp(bytes.data(), recording_magic.data(), recording_magic.size()) != 0) {
    fail(name, ": this is not a Tactus recording", bytes.empty() ? "; the file is empty" : "");
  }
  const auto format = number_at<std::uint32_t>(bytes, recording_magic.size());
  if (format == 0) fail(name, ": the recording is damaged: there is no format 0");
  if (format > recording_format) {
    fail(name, ": the recording has format ", format, ", and this release reads up to ", recording_format,
         "; open it with a newer Tactus");
  }

  Recording recording;
  recording.format = static_cast<int>(format);
  try {
    Hash chain{};
    while (const std::size_t size = read_framed(recording, bytes.subspan(offset), chain)) offset += size;
    if (recording.complete && offset < bytes.size()) fail("there is more after its end");
  } catch (const Error& error) {
    fail(name, ": the recording is damaged at byte ", grouped(offset), ": ", error.what());
  }
  if (recording.takes.empty()) fail(name, ": the recording is cut off inside its header, so it holds nothing");
  if (!recording.complete) {
    log.warn(concat(name, ": the recording is cut off, as after a crash; it holds the steps up to ",
                    recording.takes.back().steps));
  }
  return recording;
}

Recording load_recording(const std::string& path, const Log& log) {
  const std::string content = read_file(
      path,
      {.max_bytes = std::uint64_t{4} << 30U, .context = path + ": cannot read the recording", .allow_streams = true});
  return parse_recording(std::as_bytes(std::span(content)), path, log);
}

}  // namespace tactus
