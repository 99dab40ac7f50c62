#include "core/internal/leb128.h"
#include "runner/src/recording/format_2.h"

namespace tactus::format_2 {

void append_header(Bytes& out, RunSettings settings, FieldNames fields) {
  append_record(out, RecordType::header, pack_values([&](State& state) {
                  settings.state(state);
                  state("fields", fields);
                }));
}

void append_segment(Bytes& out, const Segment& segment) {
  Bytes payload;
  append_leb128(payload, segment.opens ? 1 + static_cast<std::uint64_t>(*segment.opens) : 0);
  append_leb128(payload, static_cast<std::uint64_t>(segment.first));
  append_record(out, RecordType::segment, payload);
}

void append_assets(Bytes& out, PackNumber number, ByteView packed) {
  Bytes payload;
  append_leb128(payload, static_cast<std::uint64_t>(number));
  append_part(payload, packed);
  append_record(out, RecordType::assets, payload);
}

void append_keyframe(Bytes& out, const Portrait& portrait, const std::vector<PackNumber>& packs) {
  Bytes payload;
  portrait.append_to(payload);
  for (const PackNumber number : packs) append_leb128(payload, static_cast<std::uint64_t>(number));
  append_record(out, RecordType::keyframe, payload);
}

void append_branch(Bytes& out, StepIndex step) {
  std::string payload;  // Short enough to need no memory.
  append_leb128(payload, static_cast<std::uint64_t>(step));
  append_record(out, RecordType::branch, std::as_bytes(std::span(payload)));
}

Bytes end_record(RecordingIndex index, std::uint64_t offset, Hash before) {
  Bytes payload = pack_values([&](State& state) { index.state(state); });
  append_number(payload, before);
  append_number(payload, offset);
  Bytes record;
  append_record(record, RecordType::end, payload);
  Hash chain{};
  seal(record, chain);
  return record;
}

void SegmentWriter::restart() {
  if (std::exchange(bytes_, 0) > 0) {
    values_ = std::make_unique<TaggedWriter>();
    packer_.restart();
  }
  view_.reset();
  hashes_.reset();
}

void SegmentWriter::append_step(Bytes& out, const Arrivals& arrivals) {
  if (arrivals.empty()) return append_idle_step(out);
  (*values_)("arrivals", const_cast<Arrivals&>(arrivals));  // Only a restore writes.
  append_values(out, RecordType::step);
}

void SegmentWriter::append_view(Bytes& out, const View& view) {
  if (view_ == view) return;
  view_ = view;
  (*values_)("pose", view_->pose);
  (*values_)("lens", view_->camera);
  append_values(out, RecordType::view);
}

void SegmentWriter::append_command(Bytes& out, RecordedCommand command) {
  command.state(*values_);
  append_values(out, RecordType::command);
}

void SegmentWriter::append_hashes(Bytes& out, const RecordedHashes& hashes) {
  if (const std::optional<RecordedHashes> before = std::exchange(hashes_, hashes)) {
    return append_changed_hashes(out, hashes, *before);
  }
  message_.clear();
  append_number(message_, hashes.whole);
  append_number(message_, hashes.parts);
  if (hashes.placement) append_number(message_, *hashes.placement);
  append_record(out, RecordType::hashes, message_);
}

void SegmentWriter::append_values(Bytes& out, RecordType type) {
  values_->finish(message_);
  bytes_ += message_.size();
  append_record(out, type, packer_.pack(message_));
}

}  // namespace tactus::format_2
