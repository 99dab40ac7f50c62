#include <tactus/core/error.h>

#include "audio/src/output/output.h"

namespace tactus {

std::unique_ptr<Output> open_tape(const std::string& path) {
  fail(path,
       ": a browser's OpenAL cannot mix to a file; record the run, and replay that on a desktop with --audio-out");
}

}  // namespace tactus
