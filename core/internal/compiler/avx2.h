#pragma once

#include "core/internal/compiler/hints.h"

// The functions between TACTUS_BEGIN_AVX2 and TACTUS_END_AVX2 are compiled for AVX2, and the rest of the file for any
// processor. Where that cannot be done, neither is defined: g++ does not give implicit constructors the target, and
// fails on those that it has not inlined.
#if defined(__x86_64__) && !defined(__NO_INLINE__)

#include <immintrin.h>

#ifdef __clang__
#define TACTUS_BEGIN_AVX2 TACTUS_PRAGMA(clang attribute push(__attribute__((target("avx2"))), apply_to = function))
#define TACTUS_END_AVX2 TACTUS_PRAGMA(clang attribute pop)
#else
#define TACTUS_BEGIN_AVX2 TACTUS_PRAGMA(GCC push_options) TACTUS_PRAGMA(GCC target("avx2"))
#define TACTUS_END_AVX2 TACTUS_PRAGMA(GCC pop_options)
#endif

namespace tactus {

inline bool processor_has_avx2() { return __builtin_cpu_supports("avx2"); }

}  // namespace tactus

#endif
