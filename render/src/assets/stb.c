#include "render/src/assets/stb.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// stb inflates a PNG for as long as its data goes on, whatever size the header gave. This is where growth stops.
static _Thread_local size_t growth_limit;

#define pow tactus_stb_pow
#define STBI_MALLOC(size) calloc(1, size)
#define STBI_REALLOC(block, size) ((size_t)(size) <= growth_limit ? realloc(block, size) : NULL)
#define STBI_FREE(block) free(block)
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_HDR
#define STBI_NO_STDIO
#define STBI_ASSERT(condition)
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

// stb reads zeros past the end of a file and may call the result a success. Reading through this shows that it did.
struct Source {
  const char* next;
  int left;
  bool hdr;
  bool overrun;
};

static int source_read(void* user, char* out, int wanted) {
  struct Source* source = user;
  if (source->left == 0) source->overrun = true;
  // To the HDR reader a zero is an empty run, so it would read zeros for ever. This is a run of one.
  if (source->overrun && source->hdr) {
    out[0] = (char)0x81;
    return 1;
  }
  const int count = wanted < source->left ? wanted : source->left;
  memcpy(out, source->next, (size_t)count);
  source->next += count;
  source->left -= count;
  return count;
}

static void source_skip(void* user, int wanted) {
  struct Source* source = user;
  const int count = wanted >= 0 && wanted < source->left ? wanted : source->left;
  source->next += count;
  source->left -= count;
}

static int source_ended(void* user) { return ((const struct Source*)user)->left == 0; }

bool tactus_stb_size(const void* file, int length, int* width, int* height) {
  int channels = 0;
  return stbi_info_from_memory(file, length, width, height, &channels) != 0;
}

void* tactus_stb_decode(const void* file, int length, int width, int height, bool hdr) {
  // Buffers double as they grow, and a pixel has at most eight bytes.
  growth_limit = 2 * ((size_t)length + 8 * ((size_t)width + 8) * ((size_t)height + 8)) + 65536;
  const stbi_io_callbacks callbacks = {source_read, source_skip, source_ended};
  struct Source source = {file, length, hdr, false};
  int x = 0;
  int y = 0;
  int channels = 0;
  void* pixels = hdr ? (void*)stbi_loadf_from_callbacks(&callbacks, &source, &x, &y, &channels, 3)
                     : (void*)stbi_load_from_callbacks(&callbacks, &source, &x, &y, &channels, 4);
  if (pixels != NULL && (source.overrun || x != width || y != height)) {
    free(pixels);
    return stbi__errpuc("it ends too soon", "it ends too soon");
  }
  return pixels;
}

const char* tactus_stb_failure(void) {
  const char* reason = stbi_failure_reason();
  if (reason == NULL || reason[0] == '\0') return "it ends too soon";
  return strcmp(reason, "outofmem") == 0 ? "it holds more data than its size allows" : reason;
}

void* tactus_stb_encode_png(const void* pixels, int width, int height, int channels, int* length) {
  return stbi_write_png_to_mem(pixels, 0, width, height, channels, length);
}
