#include "runner/src/recording/recorder.h"

namespace tactus {
namespace {

// A segment is unpacked whole, so it is kept short.
constexpr StepIndex most_steps_in_segment = 2048;
constexpr std::size_t most_bytes_in_segment = std::size_t{1} << 20U;

// A seek costs a keyframe and the steps since. Those of a small scene are quick, so it can have fewer keyframes.
constexpr StepIndex steps_between_file_keyframes = 1024;
constexpr std::size_t small_keyframe_bytes = 16384;
constexpr std::size_t most_keyframe_bytes_a_step = 1024;
// Keyframes come half as often with each of these, so that they never make a file too large to open.
constexpr std::uint64_t bytes_between_halvings = std::uint64_t{512} << 20U;

// Hashing a node costs about a sixth of stepping a body. Where only the end is kept, that is held to under 1%.
constexpr std::size_t work_a_hashed_node = 24;

}  // namespace

Recorder::Recorder(const std::string& path, const RunSettings& settings, const StateFunction& app_state,
                   std::optional<Duration> last)
    : output_(std::make_unique<RecordingOutput>(
          path, settings, app_state, last ? RecordingOutput::Keeps::segments : RecordingOutput::Keeps::nothing)),
      writer_(std::make_unique<format_2::SegmentWriter>()),
      last_(last) {}

template <class Write>
void Recorder::write(const Write& write) {
  if (!active()) return;
  try {
    write();
  } catch (...) {
    output_.reset();
    throw;
  }
}

std::optional<StepIndex> Recorder::next_step() const {
  return active() ? std::optional(output_->segment().end) : std::nullopt;
}

void Recorder::begin_take(TakeStart start, const SimClock& clock, const RecordedHashes& hashes,
                          const Portrait* keyframe) {
  take_first_ = clock.step();
  take_position_ = end_position_;
  take_time_ = clock.start();
  open_segment(start, clock, keyframe);
  add_hashes(hashes);
  flush();
}

void Recorder::open_segment(std::optional<TakeStart> opens, const SimClock& clock, const Portrait* keyframe) {
  write([&] {
    output_->open_segment(opens, clock.step(), end_position_ = position(clock), keyframe);
    writer_->restart();
  });
}

void Recorder::begin_step(const Arrivals& arrivals, const std::optional<View>& view) {
  write([&] {
    if (view) writer_->append_view(output_->records(), *view);
    writer_->append_step(output_->records(), arrivals);
    ++output_->segment().end;
    lacks_hashes_ = true;
  });
}

bool Recorder::wants_hashes(std::size_t moving, std::size_t nodes) {
  work_since_hashes_ += moving + 1;
  return !last_ || work_since_hashes_ >= work_a_hashed_node * nodes;
}

void Recorder::add_hashes(const RecordedHashes& hashes) {
  write([&] { writer_->append_hashes(output_->records(), hashes); });
  work_since_hashes_ = 0;
  lacks_hashes_ = false;
}

bool Recorder::wants_keyframe(const SimClock& clock) const {
  if (!active()) return false;
  const RecordingOutput::Start& latest = output_->starts().back();
  // With them three quarters apart, the file always has one from which between once and twice as much is left.
  if (last_) return position(clock) - latest.position >= *last_ / 4 * 3;
  const auto least = steps_between_file_keyframes * (latest.step > 0 && latest.bytes < small_keyframe_bytes ? 2 : 1);
  const StepIndex steps = std::max(least, static_cast<StepIndex>(latest.bytes / most_keyframe_bytes_a_step));
  const std::uint64_t halvings = std::min<std::uint64_t>(output_->size() / bytes_between_halvings, 20);
  return clock.step() - latest.step.value_or(take_first_) >= steps << halvings;
}

void Recorder::add_keyframe(const SimClock& clock, const RecordedHashes& hashes, const Portrait& keyframe) {
  if (clock.step() < take_first_) {
    take_first_ = clock.step();
    take_position_ = std::min(take_position_, position(clock));
    take_time_ = clock.start();
  }
  open_segment(std::nullopt, clock, &keyframe);
  add_hashes(hashes);
}

void Recorder::end_step(const SimClock& clock) {
  end_position_ = position(clock);
  write([&] {
    const std::deque<RecordingOutput::Start>& starts = output_->starts();
    while (last_ && starts.size() > 1 && end_position_ - starts[1].position >= *last_) {
      output_->drop_first_start();
      take_first_ = starts[0].step.value_or(take_first_);
    }
    if (clock.step() - output_->segment().first >= most_steps_in_segment || writer_->bytes() >= most_bytes_in_segment) {
      open_segment(std::nullopt, clock, nullptr);
    }
  });
}

void Recorder::add_command(RecordedCommand command) {
  write([&] { writer_->append_command(output_->records(), command); });
}

bool Recorder::branch(const SimClock& clock) {
  if (!active() || clock.step() >= output_->segment().end) return true;
  if (clock.step() < take_first_) return false;
  lacks_hashes_ = true;
  end_position_ = position(clock);
  if (clock.step() < output_->segment().first) {
    open_segment(std::nullopt, clock, nullptr);
  } else {
    format_2::append_branch(output_->records(), output_->segment().end = clock.step());
    writer_->forget_view();
  }
  return true;
}

void Recorder::flush() {
  write([&] { output_->flush(); });
}

void Recorder::finish() {
  if (const std::unique_ptr<RecordingOutput> output = std::move(output_)) output->finish();
}

}  // namespace tactus
