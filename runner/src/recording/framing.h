#pragma once

#include "runner/src/recording/records.h"

// How a recording of either format is cut into records, and how they are checked. docs/recordings.md describes the
// bytes, which users' files hold.
namespace tactus {

enum class RecordType : std::uint8_t {
  header = 1,
  step,
  hashes,
  view,
  command,
  branch,
  reset,    ///< Only in format 1.
  restart,  ///< Likewise.
  end,
  segment,  ///< From here on, only in format 2.
  assets,
  keyframe,
  idle_step = 0x40,       ///< One byte, whose low bits are its check.
  changed_hashes = 0x80,  ///< The low bits of its first byte say which parts follow the whole hash. One byte checks it.
};

enum class RecordingFormat : std::uint32_t { first = 1, second };

inline constexpr std::uint64_t most_recording_bytes = std::uint64_t{4} << 30U;
/// The magic, and the format in 4 bytes.
inline constexpr std::size_t recording_lead_bytes = recording_magic.size() + 4;
/// Type (1 byte), length of the payload (4) and a check of those (2). The payload follows, then its checksum (4).
inline constexpr std::size_t record_head_bytes = 7;
inline constexpr std::size_t record_tail_bytes = 4;

struct Record {
  RecordType type{};
  ByteView payload;  ///< Of changed hashes, with the first byte.
  std::size_t size = 0;
};

/// The first in `rest`, unchecked; nothing if `rest` ends inside it.
std::optional<Record> record_in(ByteView rest, RecordingFormat format);

/// These leave the checks for `seal`.
void append_record(Bytes& out, RecordType type, ByteView payload);
void append_idle_step(Bytes& out);
void append_changed_hashes(Bytes& out, const RecordedHashes& hashes, const RecordedHashes& before);
/// Applies such a record to the hashes before it.
void read_changed_hashes(ByteView payload, RecordedHashes& hashes);

/// Fills in the checks of whole records, carrying the running hash on.
void seal(std::span<std::byte> records, Hash& chain, RecordingFormat format = RecordingFormat::second);

/// Goes through a file's records, and checks each.
class RecordWalk {
 public:
  RecordWalk(ByteView file, RecordingFormat format);

  /// Nothing at the file's end, or where it is cut off or turns into zeros. Throws at damage.
  std::optional<Record> next();
  /// Of the record that was last returned, or that is wrong.
  [[nodiscard]] std::size_t offset() const { return offset_; }
  /// Whether the end has been met.
  [[nodiscard]] bool complete() const { return complete_; }

 private:
  ByteView file_;
  RecordingFormat format_;
  std::size_t zeros_from_;
  std::size_t offset_ = recording_lead_bytes;
  std::size_t next_ = recording_lead_bytes;
  Hash chain_{};
  bool complete_ = false;
};

}  // namespace tactus
