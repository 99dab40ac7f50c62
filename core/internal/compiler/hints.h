#pragma once

// Hints that change only speed. A compiler that lacks them may define them as nothing.

/// Inlines all that the function calls.
#define TACTUS_FLATTEN [[gnu::flatten]]
#define TACTUS_ALWAYS_INLINE [[gnu::always_inline]]
#define TACTUS_PRAGMA(text) _Pragma(#text)
/// Stands before a loop.
#define TACTUS_UNROLL(times) TACTUS_PRAGMA(GCC unroll times)

namespace tactus {

/// Starts bringing the cache line at `address` in. A function that only prefetches must be inlined by force, or g++
/// finds that it has no effect and drops the call.
TACTUS_ALWAYS_INLINE inline void prefetch_line(const void* address) { __builtin_prefetch(address); }

}  // namespace tactus
