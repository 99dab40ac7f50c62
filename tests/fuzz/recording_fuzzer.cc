#include "core/internal/hasher.h"
#include "runner/src/recording/recording_file.h"
#include "runner/src/step/stepper.h"
#include "tests/fuzz/fuzz_app.h"

namespace tactus::fuzz {
namespace {

/// Makes every checksum right, so that a changed byte reaches the code that reads its record.
void reseal(std::span<std::byte> bytes) {
  if (bytes.size() < recording_lead_bytes + 32) return;
  const auto format =
      number_at<std::uint32_t>(bytes, recording_magic.size()) == 1 ? RecordingFormat::first : RecordingFormat::second;
  const auto seal_records = [&] {
    Hash chain{};
    seal(bytes.subspan(recording_lead_bytes), chain, format);
  };
  seal_records();
  // The end of format 2 holds the hash of all before it, and its own offset.
  const std::size_t trailer = bytes.size() - record_tail_bytes - 16;
  const auto end = number_at<std::uint64_t>(bytes, trailer + 8);
  if (format == RecordingFormat::first || end >= trailer) return;
  const Hash before = hash_bytes(bytes.first(end));
  std::memcpy(&bytes[trailer], &before, sizeof before);
  seal_records();
}

void adopt(const StoredRun& keyframe) {
  Timeline timeline({});
  VirtualClock clock;
  Trace trace(clock, false);
  Stepper(std::make_unique<Guest>(), {.log = quiet}, timeline, trace)
      .adopt(keyframe, limits, Presentation::Restore::camera);
}

/// Asks for all that a replay, a seek or a comparison would.
bool reads(std::string bytes) {
  try {
    const Recording recording(std::move(bytes), "fuzz", quiet, limits);
    static_cast<void>(recording.count_commands());
    for (const Take& take : recording.takes()) {
      recording.for_each_arrival(take, take.first, take.end, [](StepIndex, const Arrivals&) {});
      for (StepIndex step = take.first; step <= take.end; ++step) {
        static_cast<void>(recording.hashes(take, step));
        static_cast<void>(recording.view(take, step));
      }
      for (const auto& keyframe : take.keyframes) adopt(recording.keyframe(take, keyframe.first));
    }
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace
}  // namespace tactus::fuzz

// Any bytes are either a recording or refused with an Error.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  std::string given(reinterpret_cast<const char*>(bytes), size);
  if (tactus::fuzz::reads(given)) return 0;
  tactus::fuzz::reseal(std::as_writable_bytes(std::span(given)));
  tactus::fuzz::reads(given);
  return 0;
}
