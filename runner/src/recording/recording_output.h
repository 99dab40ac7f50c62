#pragma once

#include <deque>
#include <set>

#include "core/internal/files.h"
#include "runner/src/recording/format_2.h"

namespace tactus {

void copy_with_ending(const std::filesystem::path& from, const std::filesystem::path& to, ByteView ending);

/// The file that a Recorder writes: its segments, its packs of assets and its index. It is only ever appended to, or
/// replaced whole, so it can be played wherever the run stops. Every call throws if it cannot be written.
class RecordingOutput {
 public:
  /// Whether segments are held in memory as well, so that the file can be written again without the oldest.
  enum class Keeps { nothing, segments };

  RecordingOutput(const std::string& path, const RunSettings& settings, const StateFunction& app_state, Keeps keeps);

  /// Ends the last segment and begins another. `position` is the simulated time since the recording began.
  void open_segment(std::optional<TakeStart> opens, StepIndex first, Duration position, const Portrait* keyframe);
  /// Those that go into the index.
  [[nodiscard]] FieldNames& fields() { return index_.fields; }
  /// The open one. Its `end` is for the caller to keep right.
  [[nodiscard]] Segment& segment() { return index_.segments.back(); }
  [[nodiscard]] const Segment& segment() const { return index_.segments.back(); }
  /// Where its records are to be appended.
  [[nodiscard]] Bytes& records() { return waiting_; }
  [[nodiscard]] std::uint64_t size() const { return written_ + waiting_.size(); }

  /// A place from which the run can be played: the launch, or a keyframe that no branch has gone back over.
  struct Start {
    std::size_t segment = 0;
    Duration position{};
    std::optional<StepIndex> step{};  ///< If it is in the present take.
    std::uint64_t bytes = 0;
    RunSettings settings{};
  };
  /// Oldest first.
  [[nodiscard]] const std::deque<Start>& starts() const { return starts_; }
  /// Writes the file again from the second of those on. Only if it keeps segments.
  void drop_first_start();

  void flush();
  /// Flushes, and returns the record that would end the file here.
  [[nodiscard]] Bytes ending();
  void finish();

 private:
  struct Pack {
    std::set<PackNumber> needs;  // Those with the parts of its assets, and theirs.
    Bytes bytes;                 // Only if it keeps segments.
  };
  struct Kept {
    std::set<PackNumber> packs;
    Bytes records;  // After the segment's own.
  };

  void begin_file(const RunSettings& settings);
  std::set<PackNumber> store_assets(const KnownAssets& assets);
  void add_needs(Hash asset, std::set<PackNumber>& needs) const;
  void append_pack(PackNumber number, ByteView bytes);
  void append_segment(Segment& segment);
  void keep_waiting();
  void seal_waiting();

  LockedFile file_;
  Keeps keeps_;
  Bytes waiting_;
  std::size_t sealed_ = 0;  // Of those.
  std::size_t kept_ = 0;    // Likewise.
  std::uint64_t written_ = 0;
  Hash chain_{};
  RunningHash whole_;
  RecordingIndex index_;
  std::deque<Start> starts_;
  std::deque<Kept> kept_segments_;
  std::map<PackNumber, Pack> packs_;
  std::map<Hash, PackNumber> pack_of_;
  PackNumber next_pack_{};
};

}  // namespace tactus
