#include "runner/src/recording/recording_output.h"

#include "core/internal/files.h"
#include "scene/internal/stored_assets.h"

namespace tactus {

void copy_with_ending(const std::filesystem::path& from, const std::filesystem::path& to, ByteView ending) {
  const std::string content =
      read_file(from, {.max_bytes = most_recording_bytes, .context = from.string() + ": cannot read the recording"});
  LockedFile copy(to, to.string() + ": cannot write the recording");
  copy.append(std::as_bytes(std::span(content)));
  if (!ending.empty()) copy.append(ending);
  copy.close();
}

RecordingOutput::RecordingOutput(const std::string& path, const RunSettings& settings, const StateFunction& app_state,
                                 Keeps keeps)
    : file_(path, path + ": cannot write the recording"), keeps_(keeps) {
  if (keeps == Keeps::segments && !file_.regular()) {
    fail(path, ": cannot keep only the end of a recording in a pipe or a device; give a file");
  }
  index_.fields.add(app_state);
  begin_file(settings);
}

void RecordingOutput::begin_file(const RunSettings& settings) {
  const ByteView magic = std::as_bytes(std::span(recording_magic));
  waiting_.assign(magic.begin(), magic.end());
  append_number(waiting_, RecordingFormat::second);
  sealed_ = waiting_.size();
  format_2::append_header(waiting_, settings, index_.fields);
  kept_ = waiting_.size();
  written_ = 0;
  chain_ = {};
  whole_ = {};
  index_.packs.clear();
}

void RecordingOutput::open_segment(std::optional<TakeStart> opens, StepIndex first, Duration position,
                                   const Portrait* keyframe) {
  keep_waiting();
  if (opens) {
    for (auto start = starts_.rbegin(); start != starts_.rend() && start->step; ++start) start->step.reset();
  }
  while (!starts_.empty() && starts_.back().step > first) starts_.pop_back();
  // Packs leave out what `setup` makes, and a load may run it with other flags.
  if (opens == TakeStart::load) pack_of_.clear();

  const std::uint64_t before = size();
  const std::set<PackNumber> packs = keyframe != nullptr ? store_assets(keyframe->assets) : std::set<PackNumber>();
  append_segment(index_.segments.emplace_back(Segment{0, opens, first, first, keyframe != nullptr}));
  kept_ = waiting_.size();
  if (keeps_ == Keeps::segments) kept_segments_.push_back({packs, {}});
  if (keyframe != nullptr) format_2::append_keyframe(waiting_, *keyframe, {packs.begin(), packs.end()});
  if (keyframe == nullptr && opens != TakeStart::launch) return;
  const bool needs_settings = keyframe != nullptr && keeps_ == Keeps::segments;
  starts_.push_back({index_.segments.size() - 1, position, first, size() - before,
                     needs_settings ? keyframe->summary.settings : RunSettings{}});
}

std::set<PackNumber> RecordingOutput::store_assets(const KnownAssets& assets) {
  KnownAssets fresh;
  for (const auto& asset : assets) {
    if (!pack_of_.contains(asset.first)) fresh.insert(asset);
  }
  if (!fresh.empty()) {
    const PackNumber number = std::exchange(next_pack_, PackNumber{static_cast<std::uint32_t>(next_pack_) + 1});
    Bytes bytes = pack_assets(fresh);
    append_pack(number, bytes);
    Pack& pack = packs_[number] = {{}, keeps_ == Keeps::segments ? std::move(bytes) : Bytes()};
    KnownAssets with_parts = fresh;
    add_parts(with_parts);
    for (const auto& asset : with_parts) add_needs(asset.first, pack.needs);
    for (const auto& asset : fresh) pack_of_[asset.first] = number;
  }
  std::set<PackNumber> needs;
  for (const auto& asset : assets) add_needs(asset.first, needs);
  return needs;
}

void RecordingOutput::add_needs(Hash asset, std::set<PackNumber>& needs) const {
  const auto stored = pack_of_.find(asset);
  if (stored == pack_of_.end() || !needs.insert(stored->second).second) return;
  const std::set<PackNumber>& more = packs_.at(stored->second).needs;
  needs.insert(more.begin(), more.end());
}

void RecordingOutput::append_pack(PackNumber number, ByteView bytes) {
  index_.packs[number] = size();
  format_2::append_assets(waiting_, number, bytes);
}

void RecordingOutput::append_segment(Segment& segment) {
  segment.offset = size();
  format_2::append_segment(waiting_, segment);
}

void RecordingOutput::drop_first_start() {
  flush();
  starts_.pop_front();
  const std::size_t dropped = starts_.front().segment;
  for (Start& start : starts_) start.segment -= dropped;
  index_.segments.erase(index_.segments.begin(), index_.segments.begin() + static_cast<std::ptrdiff_t>(dropped));
  kept_segments_.erase(kept_segments_.begin(), kept_segments_.begin() + static_cast<std::ptrdiff_t>(dropped));
  index_.segments.front().opens = TakeStart::load;
  std::set<PackNumber> needed;
  for (const Kept& kept : kept_segments_) needed.insert(kept.packs.begin(), kept.packs.end());
  std::erase_if(packs_, [&](const auto& pack) { return !needed.contains(pack.first); });
  std::erase_if(pack_of_, [&](const auto& asset) { return !needed.contains(asset.second); });

  begin_file(starts_.front().settings);
  for (const auto& [number, pack] : packs_) append_pack(number, pack.bytes);
  for (std::size_t at = 0; at < kept_segments_.size(); ++at) {
    append_segment(index_.segments[at]);
    waiting_.insert(waiting_.end(), kept_segments_[at].records.begin(), kept_segments_[at].records.end());
  }
  seal_waiting();
  file_.replace(waiting_);
  written_ = waiting_.size();
  waiting_.clear();
  sealed_ = kept_ = 0;
}

void RecordingOutput::keep_waiting() {
  if (kept_segments_.empty()) return;
  Bytes& records = kept_segments_.back().records;
  records.insert(records.end(), waiting_.begin() + static_cast<std::ptrdiff_t>(kept_), waiting_.end());
  kept_ = waiting_.size();
}

void RecordingOutput::seal_waiting() {
  seal(std::span(waiting_).subspan(sealed_), chain_);
  whole_.add(waiting_);
}

void RecordingOutput::flush() {
  if (waiting_.empty()) return;
  keep_waiting();
  seal_waiting();
  file_.append(waiting_);
  written_ += waiting_.size();
  waiting_.clear();
  sealed_ = kept_ = 0;
}

Bytes RecordingOutput::ending() {
  flush();
  return format_2::end_record(index_, written_, whole_.so_far());
}

void RecordingOutput::finish() {
  file_.append(ending());
  file_.close();
}

}  // namespace tactus
