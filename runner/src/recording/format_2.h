#pragma once

#include "core/internal/hasher.h"
#include "core/internal/tagged_state.h"
#include "runner/src/recording/framing.h"

// The payloads of recording format 2, which docs/recordings.md describes. Whatever may gain a field is tagged.
namespace tactus::format_2 {

/// Each appends records.
void append_header(Bytes& out, RunSettings settings, FieldNames fields);
void append_segment(Bytes& out, const Segment& segment);
void append_assets(Bytes& out, PackNumber number, ByteView packed);
void append_keyframe(Bytes& out, const Portrait& portrait, const std::vector<PackNumber>& packs);
void append_branch(Bytes& out, StepIndex step);
/// Sealed. `offset` is the file's size so far, and `before` the hash of that much.
Bytes end_record(RecordingIndex index, std::uint64_t offset, Hash before);

/// The records of one segment that draw on those before them.
class SegmentWriter {
 public:
  /// Begins the next segment.
  void restart();
  void append_step(Bytes& out, const Arrivals& arrivals);
  /// Unless it is the one before.
  void append_view(Bytes& out, const View& view);
  void append_command(Bytes& out, RecordedCommand command);
  void append_hashes(Bytes& out, const RecordedHashes& hashes);
  /// The view has to be given again.
  void forget_view() { view_.reset(); }
  /// Before compression, and without the hashes.
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  void append_values(Bytes& out, RecordType type);

  std::unique_ptr<TaggedWriter> values_ = std::make_unique<TaggedWriter>();
  StreamPacker packer_;
  Bytes message_;
  std::optional<View> view_;
  std::optional<RecordedHashes> hashes_;
  std::size_t bytes_ = 0;
};

/// These throw at what is wrong.
RunSettings read_header(ByteView payload, const SaveLimits& limits, FieldNames& fields);
/// From the end of a complete file, if its checksum says that all of the file is as it was written.
std::optional<RecordingIndex> stored_index(ByteView file, const SaveLimits& limits);
/// The same from all the records after the header, as far as they go, which is where it puts `size`.
RecordingIndex walked_index(RecordWalk& walk, std::size_t& size);
/// `records` are those of the segment, and perhaps the end.
Stretch read_segment(const Segment& segment, ByteView records, const SaveLimits& limits);
StoredRun read_keyframe(ByteView file, const RecordingIndex& index, const Segment& segment, const std::string& name,
                        const SaveLimits& limits);

}  // namespace tactus::format_2
