#include "runner/src/recording/format_2.h"

namespace tactus::format_2 {
namespace {

constexpr RecordingFormat this_format = RecordingFormat::second;
// The hash of all that comes before the end record, and that record's offset.
constexpr std::size_t end_trailer_bytes = 16;

StepIndex take_step(ByteView& rest) {
  const std::uint64_t step = take_number(rest);
  if (step > std::uint64_t{1} << 60U) fail("there is no step ", step);
  return static_cast<StepIndex>(step);
}

Segment segment_from(ByteView payload, std::uint64_t offset) {
  Segment segment{.offset = offset};
  const std::uint64_t opens = take_number(payload);
  if (opens > 1 + static_cast<std::uint64_t>(TakeStart::load)) fail("a take starts in no known way");
  if (opens > 0) segment.opens = static_cast<TakeStart>(opens - 1);
  segment.first = segment.end = take_step(payload);
  return segment;
}

// Of a file whose checksums have been found right, at an offset that its index gives.
Record record_at(ByteView file, std::uint64_t offset) {
  const std::optional<Record> record =
      record_in(file.subspan(std::min<std::uint64_t>(offset, file.size())), this_format);
  if (!record) fail("its index points to no record");
  return *record;
}

RecordedHashes full_hashes(ByteView payload) {
  RecordedHashes hashes;
  constexpr std::size_t least = sizeof hashes.whole + sizeof hashes.parts;
  if (payload.size() != least && payload.size() != least + sizeof(PlacementDigest))
    fail("its hashes have the wrong size");
  hashes.whole = number_at<Hash>(payload, 0);
  hashes.parts = number_at<decltype(hashes.parts)>(payload, sizeof(Hash));
  if (payload.size() > least) hashes.placement = number_at<PlacementDigest>(payload, least);
  return hashes;
}

class SegmentReader {
 public:
  SegmentReader(StepIndex first, const SaveLimits& limits) : stretch_(first), budget_(budget_of(limits)) {}

  void read(const Record& record) {
    ByteView payload = record.payload;
    switch (record.type) {
      case RecordType::idle_step: return add_step({});
      case RecordType::step: {
        Arrivals arrivals;
        read_values(payload, [&](State& state) { state("arrivals", arrivals); });
        return add_step(std::move(arrivals));
      }
      case RecordType::view: {
        View view;
        read_values(payload, [&](State& state) {
          state("pose", view.pose);
          state("lens", view.camera);
        });
        return stretch_.set_view(view);
      }
      case RecordType::command:
        read_values(payload, [](State& state) { RecordedCommand().state(state); });
        return stretch_.count_command();
      case RecordType::hashes: return stretch_.set_hashes(hashes_ = full_hashes(payload));
      case RecordType::changed_hashes: read_changed_hashes(payload, hashes_); return stretch_.set_hashes(hashes_);
      case RecordType::branch: return stretch_.branch(take_step(payload));
      case RecordType::assets:
      case RecordType::keyframe:
      case RecordType::end: return;
      default: fail("a record of type ", static_cast<int>(record.type), " is out of place");
    }
  }

  Stretch finish() { return std::move(stretch_); }

 private:
  void add_step(Arrivals arrivals) {
    budget_.spend(2 * sizeof(RecordedHashes));
    stretch_.add_step(std::move(arrivals));
  }

  void read_values(ByteView payload, const StateFunction& visit) {
    values_.open(unpacker_.unpack(payload, budget_), budget_);
    budget_.spend(values_.field_count());  // Each message goes over them all.
    TaggedReader reader(values_, budget_);
    visit(reader);
  }

  Stretch stretch_;
  MemoryBudget budget_;
  StreamUnpacker unpacker_;
  TaggedValues values_;
  RecordedHashes hashes_;
};

}  // namespace

RunSettings read_header(ByteView payload, const SaveLimits& limits, FieldNames& fields) {
  RunSettings settings;
  MemoryBudget budget = budget_of(limits);
  const auto visit = [&](State& state) {
    settings.state(state);
    state("fields", fields);
  };
  unpack_values(visit, payload, budget);
  return settings;
}

std::optional<RecordingIndex> stored_index(ByteView file, const SaveLimits& limits) {
  if (file.size() < recording_lead_bytes + end_trailer_bytes + record_tail_bytes) return std::nullopt;
  const std::size_t trailer = file.size() - record_tail_bytes - end_trailer_bytes;
  const auto offset = number_at<std::uint64_t>(file, trailer + sizeof(Hash));
  const std::optional<Record> end = offset < trailer ? record_in(file.subspan(offset), this_format) : std::nullopt;
  if (!end || end->type != RecordType::end || offset + end->size != file.size() ||
      end->payload.size() < end_trailer_bytes) {
    return std::nullopt;
  }
  Bytes sealed(file.begin() + static_cast<std::ptrdiff_t>(offset), file.end());
  Hash chain{};
  seal(sealed, chain);
  if (!std::ranges::equal(sealed, file.subspan(offset)) ||
      hash_bytes(file.first(offset)) != number_at<Hash>(file, trailer)) {
    return std::nullopt;
  }
  RecordingIndex index;
  MemoryBudget budget = budget_of(limits);
  unpack_values([&](State& state) { index.state(state); }, end->payload.first(end->payload.size() - end_trailer_bytes),
                budget);
  return index;
}

RecordingIndex walked_index(RecordWalk& walk, std::size_t& size) {
  RecordingIndex index;
  RecordType before = RecordType::header;
  while (const std::optional<Record> record = walk.next()) {
    ByteView payload = record->payload;
    const RecordType last = std::exchange(before, record->type);
    if (record->type == RecordType::segment) {
      index.segments.push_back(segment_from(payload, walk.offset()));
    } else if (record->type == RecordType::assets) {
      index.packs[static_cast<PackNumber>(take_number(payload))] = walk.offset();
    } else if (index.segments.empty() || (record->type == RecordType::keyframe && last != RecordType::segment)) {
      fail("its records are out of order");
    } else if (record->type == RecordType::keyframe) {
      index.segments.back().has_keyframe = true;
    } else if (record->type == RecordType::step || record->type == RecordType::idle_step) {
      ++index.segments.back().end;
    } else if (record->type == RecordType::branch) {
      index.segments.back().end = take_step(payload);
    }
  }
  // A segment with nothing in it has lost what it began with, which may have been a keyframe that it needs.
  size = before == RecordType::segment ? index.segments.back().offset : walk.offset();
  if (before == RecordType::segment) index.segments.pop_back();
  return index;
}

Stretch read_segment(const Segment& segment, ByteView records, const SaveLimits& limits) {
  const Record head = record_at(records, 0);
  if (head.type != RecordType::segment) fail("its index points to no segment");
  SegmentReader reader(segment.first, limits);
  for (records = records.subspan(head.size); const std::optional<Record> record = record_in(records, this_format);) {
    reader.read(*record);
    records = records.subspan(record->size);
  }
  Stretch stretch = reader.finish();
  if (stretch.end() != segment.end) fail("its index does not match its steps");
  return stretch;
}

StoredRun read_keyframe(ByteView file, const RecordingIndex& index, const Segment& segment, const std::string& name,
                        const SaveLimits& limits) {
  const Record keyframe = record_at(file, segment.offset + record_at(file, segment.offset).size);
  if (keyframe.type != RecordType::keyframe) fail("its index points to no keyframe");
  ByteView rest = keyframe.payload;
  StoredRun run = StoredRun::take_from(rest, name, limits);
  if (run.summary.step != segment.first) fail("a keyframe is of another step than its segment");
  while (!rest.empty()) {
    const auto pack = index.packs.find(static_cast<PackNumber>(take_number(rest)));
    if (pack == index.packs.end() || run.assets.size() == index.packs.size()) fail("a keyframe's assets are missing");
    ByteView assets = record_at(file, pack->second).payload;
    take_number(assets);
    run.assets.push_back(take_part(assets));
  }
  return run;
}

}  // namespace tactus::format_2
