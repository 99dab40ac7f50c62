#include "runner/src/recording/recorder.h"

#include <tactus/core/error.h>

#include <cerrno>
#include <cstring>

#include "core/internal/hasher.h"

namespace tactus {
namespace {

using format_1::RecordType;

template <class Number>
void put_number(Bytes& out, Number number) {
  for (const std::byte byte : std::as_bytes(std::span(&number, 1))) out.push_back(byte);
}

[[noreturn]] void fail_to_record(const std::string& path, int error) {
  fail(path, ": cannot write the recording: ", std::strerror(error));
}

}  // namespace

Recorder::Recorder(std::string path, const RecordingHeader& header)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), "wb"), std::fclose) {
  if (!file_) fail_to_record(path_, errno);
  for (const char letter : recording_magic) put_number(waiting_, letter);
  put_number(waiting_, std::uint32_t{recording_format});
  add(RecordType::header, header);
  flush();
}

template <class Payload>
void Recorder::add(RecordType type, const Payload& payload) {
  if (!file_) return;
  format_1::encode(payload, payload_);
  frame_payload(type);
}

void Recorder::add_empty(RecordType type) {
  if (!file_) return;
  payload_.clear();
  frame_payload(type);
}

void Recorder::frame_payload(RecordType type) {
  if (payload_.size() > UINT32_MAX) fail(path_, ": one step's events are over 4 GiB, which cannot be recorded");
  put_number(waiting_, type);
  put_number(waiting_, static_cast<std::uint32_t>(payload_.size()));
  chain_ = hash_bytes(std::span(waiting_).last(5), chain_);
  put_number(waiting_, static_cast<std::uint16_t>(chain_));
  waiting_.insert(waiting_.end(), payload_.begin(), payload_.end());
  chain_ = hash_bytes(payload_, chain_);
  put_number(waiting_, static_cast<std::uint32_t>(chain_));
}

void Recorder::begin_step(const Arrivals& arrivals, const View& view) {
  if (view_ != view) add(RecordType::view, view_.emplace(view));
  add(RecordType::step, arrivals);
  ++steps_;
  flush();
}

void Recorder::add_hashes(const StateHashes& hashes) { add(RecordType::hashes, RecordedHashes::of(hashes)); }

void Recorder::add_command(RecordedCommand command) { add(RecordType::command, command); }

void Recorder::branch(StepIndex step) {
  if (step >= steps_) return;
  steps_ = step;
  view_.reset();
  add(RecordType::branch, step);
}

void Recorder::begin_take(TakeStart start) {
  steps_ = 0;
  view_.reset();
  add_empty(start == TakeStart::reset ? RecordType::reset : RecordType::restart);
}

void Recorder::flush() {
  if (!file_ || waiting_.empty()) return;
  if (std::fwrite(waiting_.data(), 1, waiting_.size(), file_.get()) != waiting_.size() ||
      std::fflush(file_.get()) != 0) {
    const int error = errno;
    file_.reset();
    fail_to_record(path_, error);
  }
  waiting_.clear();
}

void Recorder::finish() {
  add_empty(RecordType::end);
  flush();
  if (file_ && std::fclose(file_.release()) != 0) fail_to_record(path_, errno);
}

}  // namespace tactus
