// A page's files are in memory, and what is packaged with the program is in /program.

#include <unistd.h>

#include "app/src/platform/platform.h"

namespace tactus {

bool errors_go_to_terminal() { return false; }

// The end of the heap, which starts at address 0 and never shrinks.
std::optional<std::int64_t> resident_bytes() { return reinterpret_cast<std::uintptr_t>(sbrk(0)); }

std::filesystem::path program_path() { return "/program/page"; }

std::filesystem::path system_font() { return "/program/overlay.ttf"; }

}  // namespace tactus
