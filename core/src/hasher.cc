#include "core/internal/hasher.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstddef>

namespace tactus {

static_assert(offsetof(Quat, x) == 0, "rotations are hashed as they lie in memory, so GLM must keep w last");

Hash hash_bytes(std::span<const std::byte> bytes, Hash seed) {
  return Hash{XXH3_64bits_withSeed(bytes.data(), bytes.size(), static_cast<std::uint64_t>(seed))};
}

struct RunningHash::Digest {
  XXH3_state_t state;
};

RunningHash::RunningHash() : digest_(std::make_unique<Digest>()) { XXH3_64bits_reset(&digest_->state); }
RunningHash::RunningHash(RunningHash&&) noexcept = default;
RunningHash& RunningHash::operator=(RunningHash&&) noexcept = default;
RunningHash::~RunningHash() = default;

void RunningHash::add(std::span<const std::byte> bytes) {
  XXH3_64bits_update(&digest_->state, bytes.data(), bytes.size());
}
Hash RunningHash::so_far() const { return Hash{XXH3_64bits_digest(&digest_->state)}; }

std::string to_string(Hash hash) {
  std::string text(16, '0');
  auto bits = static_cast<std::uint64_t>(hash);
  for (auto digit = text.rbegin(); digit != text.rend(); ++digit, bits >>= 4U) *digit = "0123456789abcdef"[bits & 15U];
  return text;
}

void Hasher::add_bytes(std::span<const std::byte> bytes) {
  if (bytes.empty()) return;
  if (used_ + bytes.size() > capacity) flush();
  if (bytes.size() > capacity) {
    chain_ = hash_bytes(bytes, chain_);
  } else {
    std::memcpy(buffer_.data() + used_, bytes.data(), bytes.size());
    used_ += bytes.size();
  }
}

void Hasher::flush() {
  chain_ = finish();
  used_ = 0;
}

}  // namespace tactus
