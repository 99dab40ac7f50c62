#include <tactus/core/error.h>
#include <tactus/runner/script.h>

#include <cstdint>
#include <cstdlib>
#include <string_view>

// Any text either gives events in order of time, from zero on, or is refused with the number of a line.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  try {
    tactus::Duration last{};
    for (const tactus::TimedInput& input : tactus::parse_script({reinterpret_cast<const char*>(bytes), size}, "fuzz")) {
      if (input.time < last) std::abort();
      last = input.time;
    }
  } catch (const tactus::Error& error) {
    if (!std::string_view(error.what()).starts_with("fuzz: line ")) std::abort();
  }
  return 0;
}
