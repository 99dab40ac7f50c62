#include "runner/src/save/packing.h"

#include <zstd.h>

#include "core/internal/leb128.h"
#include "core/internal/tagged_state.h"

namespace tactus {
namespace {

// A simulation is mostly floats, of which higher levels gain little, and a save should not cost a frame.
constexpr int packing_level = 1;
// A stream looks back over 2^this bytes.
constexpr int stream_window_log = 17;

std::size_t zstd_result(std::size_t result) {
  if (ZSTD_isError(result) != 0) fail("its compressed data is wrong (", ZSTD_getErrorName(result), ")");
  return result;
}

template <class Context>
std::shared_ptr<Context> owned(Context* context, std::size_t (*release)(Context*)) {
  if (context == nullptr) throw std::bad_alloc();
  return {context, release};
}

}  // namespace

Bytes pack(ByteView bytes) {
  const std::size_t bound = ZSTD_compressBound(bytes.size());
  const auto room = std::make_unique_for_overwrite<std::byte[]>(bound);
  return {room.get(),
          room.get() + zstd_result(ZSTD_compress(room.get(), bound, bytes.data(), bytes.size(), packing_level))};
}

Bytes unpack(ByteView frame, MemoryBudget& budget) {
  const unsigned long long size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size == ZSTD_CONTENTSIZE_ERROR || size == ZSTD_CONTENTSIZE_UNKNOWN) fail("its compressed data has no size");
  budget.spend(size);
  Bytes bytes(size);
  bytes.resize(zstd_result(ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size())));
  return bytes;
}

Bytes pack_values(const StateFunction& visit) { return pack(write_tagged(visit)); }

std::vector<std::string> unpack_values(const StateFunction& visit, ByteView frame, MemoryBudget& budget) {
  return read_tagged(visit, unpack(frame, budget), budget);
}

StreamPacker::StreamPacker() : context_(owned(ZSTD_createCCtx(), ZSTD_freeCCtx)) {
  zstd_result(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, packing_level));
  zstd_result(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_windowLog, stream_window_log));
}

void StreamPacker::restart() { zstd_result(ZSTD_CCtx_reset(context_.get(), ZSTD_reset_session_only)); }

ByteView StreamPacker::pack(ByteView portion) {
  ZSTD_inBuffer in{portion.data(), portion.size(), 0};
  packed_.resize(std::max(packed_.size(), ZSTD_compressBound(portion.size())));
  ZSTD_outBuffer out{packed_.data(), packed_.size(), 0};
  while (zstd_result(ZSTD_compressStream2(context_.get(), &out, &in, ZSTD_e_flush)) > 0) {
    packed_.resize(2 * packed_.size());
    out = {packed_.data(), packed_.size(), out.pos};
  }
  return {packed_.data(), out.pos};
}

ByteView StreamUnpacker::unpack(ByteView portion, MemoryBudget& budget) {
  if (!context_) {
    context_ = owned(ZSTD_createDCtx(), ZSTD_freeDCtx);
    zstd_result(ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax, stream_window_log));
    unpacked_.resize(4096);
  }
  ZSTD_inBuffer in{portion.data(), portion.size(), 0};
  ZSTD_outBuffer out{unpacked_.data(), unpacked_.size(), 0};
  // Only room that it leaves unused shows that it has nothing more to give.
  while (in.pos < in.size || out.pos == out.size) {
    if (out.pos == out.size) {
      budget.spend(unpacked_.size());
      unpacked_.resize(2 * unpacked_.size());
      out = {unpacked_.data(), unpacked_.size(), out.pos};
    }
    zstd_result(ZSTD_decompressStream(context_.get(), &out, &in));
  }
  budget.spend(out.pos);
  return {unpacked_.data(), out.pos};
}

void append_part(Bytes& out, ByteView part) {
  append_leb128(out, part.size());
  out.insert(out.end(), part.begin(), part.end());
}

ByteView take_part(ByteView& rest) {
  const std::uint64_t size = take_number(rest);
  if (size > rest.size()) fail("a part is longer than what holds it");
  return std::exchange(rest, rest.subspan(size)).first(size);
}

std::uint64_t take_number(ByteView& rest) {
  std::uint64_t number = 0;
  const std::byte* const next = from_leb128(rest.data(), rest.data() + rest.size(), number);
  if (next == nullptr) fail("a number is cut off");
  rest = rest.subspan(next - rest.data());
  return number;
}

}  // namespace tactus
