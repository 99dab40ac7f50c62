#pragma once

// The few calls that we make to stb. Its own names stay inside stb.c, so an app may link a copy of its own.

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Reads only the header.
bool tactus_stb_size(const void* file, int length, int* width, int* height);

/// RGBA bytes, or RGB floats if `hdr`, to be freed with free(). Null unless the file is whole and of the given size.
void* tactus_stb_decode(const void* file, int length, int width, int height, bool hdr);

/// Why this thread's last decoding failed.
const char* tactus_stb_failure(void);

/// What stb is given in place of the system's pow.
double tactus_stb_pow(double base, double exponent);

/// A PNG file, to be freed with free().
void* tactus_stb_encode_png(const void* pixels, int width, int height, int channels, int* length);

#ifdef __cplusplus
}
#endif
