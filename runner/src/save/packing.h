#pragma once

#include <tactus/core/state_io.h>

#include <memory>

#include "core/internal/memory_budget.h"

struct ZSTD_CCtx_s;  // NOLINT(readability-identifier-naming): zstd's
struct ZSTD_DCtx_s;  // NOLINT(readability-identifier-naming): zstd's

// Compression, by zstd. Unpacking throws at damage, and before it goes beyond its budget.
namespace tactus {

using ByteView = std::span<const std::byte>;

/// One frame.
Bytes pack(ByteView bytes);
Bytes unpack(ByteView frame, MemoryBudget& budget);

/// One message of tagged values, in one frame.
Bytes pack_values(const StateFunction& visit);
/// Returns the paths of the saved fields that `visit` does not name.
std::vector<std::string> unpack_values(const StateFunction& visit, ByteView frame, MemoryBudget& budget);

/// A series of small portions, each of which can be unpacked as soon as it is written, and draws on those before it.
class StreamPacker {
 public:
  StreamPacker();
  /// Begins a new series.
  void restart();
  /// Valid until the next call.
  ByteView pack(ByteView portion);

 private:
  std::shared_ptr<ZSTD_CCtx_s> context_;
  Bytes packed_;
};

class StreamUnpacker {
 public:
  /// Valid until the next call.
  ByteView unpack(ByteView portion, MemoryBudget& budget);

 private:
  std::shared_ptr<ZSTD_DCtx_s> context_;
  Bytes unpacked_;
};

/// Parts in a row, each after its length.
void append_part(Bytes& out, ByteView part);
/// Takes the first off `rest`.
ByteView take_part(ByteView& rest);
/// Takes a LEB128 number off `rest`.
std::uint64_t take_number(ByteView& rest);

/// Little-endian. The caller has made sure of the bytes.
template <class Number>
Number number_at(ByteView bytes, std::size_t offset) {
  Number number{};
  std::copy_n(bytes.begin() + static_cast<std::ptrdiff_t>(offset), sizeof number,
              reinterpret_cast<std::byte*>(&number));
  return number;
}

template <class Number>
void append_number(Bytes& out, Number number) {
  for (const std::byte byte : std::as_bytes(std::span(&number, 1))) out.push_back(byte);
}

}  // namespace tactus
