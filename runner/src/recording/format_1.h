#pragma once

#include "runner/src/recording/records.h"

// The payloads of recording format 1, which docs/recordings.md describes. Users' files hold every number and every
// order of fields, so nothing here or in format_1.cc ever changes: a new field needs a new format.
namespace tactus::format_1 {

enum class RecordType : std::uint8_t { header = 1, step, hashes, view, command, branch, reset, restart, end };

/// Type (1 byte), length of the payload (4) and a check of those (2). The payload follows, then its checksum (4).
inline constexpr std::size_t record_head_bytes = 7;
inline constexpr std::size_t record_tail_bytes = 4;

/// Each replaces `payload`.
void encode(const RecordingHeader& header, Bytes& payload);
void encode(const Arrivals& step, Bytes& payload);
void encode(const RecordedHashes& hashes, Bytes& payload);
void encode(const View& view, Bytes& payload);
void encode(const RecordedCommand& command, Bytes& payload);
void encode(StepIndex branch, Bytes& payload);

/// Each throws if the bytes are too few or too many, and checks no value. A field that the format lacks keeps its
/// default.
RecordingHeader decode_header(std::span<const std::byte> payload);
Arrivals decode_step(std::span<const std::byte> payload);
RecordedHashes decode_hashes(std::span<const std::byte> payload);
View decode_view(std::span<const std::byte> payload);
RecordedCommand decode_command(std::span<const std::byte> payload);
StepIndex decode_branch(std::span<const std::byte> payload);

}  // namespace tactus::format_1
