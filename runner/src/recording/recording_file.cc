#include "runner/src/recording/recording_file.h"

#include "core/internal/files.h"
#include "runner/src/recording/format_1.h"
#include "runner/src/recording/format_2.h"

namespace tactus {

Recording::Recording(std::string content, std::string name, const Log& log, const SaveLimits& limits)
    : content_(std::move(content)), size_(content_.size()), name_(std::move(name)), limits_(limits) {
  read_lead();
  read_records();
  if (index_.segments.empty()) fail(name_, ": the recording is cut off inside its header, so it holds nothing");
  gather_takes();
  if (!complete_) {
    log.warn(
        concat(name_, ": the recording is cut off, as after a crash; it holds the steps up to ", takes_.back().end));
  }
}

Recording Recording::load(const std::string& path, const Log& log, const SaveLimits& limits) {
  const FileRules rules{
      .max_bytes = most_recording_bytes, .context = path + ": cannot read the recording", .allow_streams = true};
  return {read_file(path, rules), path, log, limits};
}

void Recording::read_lead() {
  if (starts_with(bytes(), save_magic)) fail(name_, ": this is a save, not a recording; start from it with --load");
  if (size_ < recording_lead_bytes || !starts_with(bytes(), recording_magic)) {
    fail(name_, ": this is not a Tactus recording", size_ == 0 ? "; the file is empty" : "");
  }
  const auto format = number_at<std::uint32_t>(bytes(), recording_magic.size());
  if (format == 0) fail(name_, ": the recording is damaged: there is no format 0");
  if (format > recording_format) {
    fail(name_, ": the recording has format ", format, ", and this release reads up to ", recording_format,
         "; open it with a newer Tactus");
  }
  format_ = static_cast<RecordingFormat>(format);
}

void Recording::read_records() {
  RecordWalk walk(bytes(), format_);
  try {
    const std::optional<Record> header = walk.next();
    if (!header) return;
    if (header->type != RecordType::header) fail("its header is out of place");
    if (format_ == RecordingFormat::first) {
      header_ = format_1::decode_header(header->payload);
      header_.check();
      for (auto& [start, steps] : format_1::read_takes(walk)) {
        index_.segments.push_back({.offset = index_.segments.size(), .opens = start, .end = steps.end()});
        stretches_.emplace(stretches_.size(), std::move(steps));
      }
    } else {
      FieldNames first_fields;
      header_ = format_2::read_header(header->payload, limits_, first_fields);
      std::optional<RecordingIndex> stored = format_2::stored_index(bytes(), limits_);
      complete_ = stored.has_value();
      index_ = stored ? std::move(*stored) : format_2::walked_index(walk, size_);
      if (!complete_) index_.fields = std::move(first_fields);
    }
    complete_ = complete_ || walk.complete();
  } catch (const Error& error) {
    fail_at(walk.offset(), error);
  }
}

void Recording::gather_takes() {
  constexpr StepIndex last_step = StepIndex{1} << 61U;
  for (std::size_t at = 0; at < index_.segments.size(); ++at) {
    const Segment& segment = index_.segments[at];
    // One that goes back to before its take's start is that take's new start.
    const bool rebases = !segment.opens && at > 0 && segment.first < takes_.back().first;
    const std::optional<TakeStart> opens = rebases ? TakeStart::load : segment.opens;
    const bool follows = at == 0 ? opens == TakeStart::launch || opens == TakeStart::load
                                 : opens != TakeStart::launch && segment.offset > index_.segments[at - 1].offset;
    const bool starts_well = !opens                     ? at > 0 && segment.first <= takes_.back().end
                             : opens == TakeStart::load ? segment.has_keyframe
                                                        : segment.first == 0 && *opens < TakeStart::load;
    // A step takes at least a byte.
    if (!follows || !starts_well || segment.offset >= size_ || segment.first < 0 || segment.first > last_step ||
        segment.end < segment.first || std::cmp_greater(segment.end - segment.first, size_)) {
      fail_at(segment.offset, Error("its steps do not follow each other"));
    }
    if (rebases) takes_.pop_back();
    if (opens) takes_.push_back({*opens, segment.first});
    Take& take = takes_.back();
    take.end = segment.end;
    take.segments.erase(take.segments.upper_bound(segment.first), take.segments.end());
    take.keyframes.erase(take.keyframes.upper_bound(segment.first), take.keyframes.end());
    take.segments[segment.first] = at;
    if (segment.has_keyframe) take.keyframes[segment.first] = at;
  }
}

const Stretch& Recording::stretch(std::size_t segment) const {
  constexpr std::size_t most_kept = 3;
  if (const auto kept = stretches_.find(segment); kept != stretches_.end()) return kept->second;
  if (stretches_.size() == most_kept) {
    stretches_.erase(segment > stretches_.begin()->first ? stretches_.begin() : std::prev(stretches_.end()));
  }
  const Segment& wanted = index_.segments[segment];
  const std::size_t end = segment + 1 < index_.segments.size() ? index_.segments[segment + 1].offset : size_;
  try {
    return stretches_[segment] = format_2::read_segment(wanted, bytes().first(end).subspan(wanted.offset), limits_);
  } catch (const Error& error) {
    fail_at(wanted.offset, error);
  }
}

const Stretch& Recording::stretch(const Take& take, StepIndex step) const {
  return stretch(std::prev(take.segments.upper_bound(std::max(step, take.first)))->second);
}

const Arrivals& Recording::arrivals(const Take& take, StepIndex step) const {
  return stretch(take, step).arrivals(step);
}

std::optional<RecordedHashes> Recording::hashes(const Take& take, StepIndex step) const {
  if (step < take.first || step > take.end) return std::nullopt;
  // A segment that starts here has them if it has a keyframe, and then the one before it need not be unpacked.
  const std::optional<RecordedHashes>& own = stretch(take, step).hashes(step);
  return own || step == take.first ? own : stretch(take, step - 1).hashes(step);
}

std::optional<View> Recording::view(const Take& take, StepIndex step) const {
  const std::optional<View> own = stretch(take, step).view(step);
  return own ? own : stretch(take, step - 1).view(step - 1);
}

StoredRun Recording::keyframe(const Take& take, StepIndex step) const {
  const Segment& segment = index_.segments[take.keyframes.at(step)];
  try {
    return format_2::read_keyframe(bytes(), index_, segment, name_, limits_);
  } catch (const Error& error) {
    fail_at(segment.offset, error);
  }
}

void Recording::for_each_arrival(const Take& take, StepIndex first, StepIndex end,
                                 const std::function<void(StepIndex, const Arrivals&)>& visit) const {
  while (first < end) {
    const auto next = take.segments.upper_bound(first);
    const StepIndex until = next == take.segments.end() ? end : std::min(end, next->first);
    const std::map<StepIndex, Arrivals>& all = stretch(take, first).all_arrivals();
    for (auto at = all.lower_bound(first); at != all.end() && at->first < until; ++at) visit(at->first, at->second);
    first = until;
  }
}

std::int64_t Recording::count_commands() const {
  std::int64_t count = std::ssize(takes_) - 1;
  for (std::size_t segment = 0; segment < index_.segments.size(); ++segment) count += stretch(segment).commands();
  return count;
}

void Recording::fail_at(std::uint64_t offset, const Error& cause) const {
  fail(name_, ": the recording is damaged at byte ", grouped(offset), ": ", cause.what());
}

}  // namespace tactus
