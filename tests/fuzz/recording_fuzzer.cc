#include <tactus/core/error.h>

#include <cstdint>
#include <cstring>
#include <span>

#include "core/internal/hasher.h"
#include "runner/src/recording/format_1.h"
#include "runner/src/recording/recording_file.h"

namespace tactus {
namespace {

using format_1::record_head_bytes;
using format_1::record_tail_bytes;

/// Makes every checksum right, so that a changed byte reaches the code that reads its record.
void reseal(std::span<std::byte> bytes) {
  constexpr std::size_t checked_head_bytes = 5;
  Hash chain{};
  for (std::size_t at = recording_magic.size() + sizeof(std::uint32_t); at + record_head_bytes <= bytes.size();) {
    std::uint32_t length = 0;
    std::memcpy(&length, &bytes[at + 1], sizeof(length));
    chain = hash_bytes(bytes.subspan(at, checked_head_bytes), chain);
    std::memcpy(&bytes[at + checked_head_bytes], &chain, record_head_bytes - checked_head_bytes);
    at += record_head_bytes;
    if (at + length + record_tail_bytes > bytes.size()) return;
    chain = hash_bytes(bytes.subspan(at, length), chain);
    std::memcpy(&bytes[at + length], &chain, record_tail_bytes);
    at += length + record_tail_bytes;
  }
}

bool parses(std::span<const std::byte> bytes) {
  try {
    parse_recording(bytes, "fuzz", Log([](Severity, std::string_view) {}));
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace
}  // namespace tactus

// Any bytes are either a recording or refused with an Error.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  const std::span<const std::byte> given = std::as_bytes(std::span(bytes, size));
  if (tactus::parses(given)) return 0;
  tactus::Bytes sealed(given.begin(), given.end());
  tactus::reseal(sealed);
  tactus::parses(sealed);
  return 0;
}
