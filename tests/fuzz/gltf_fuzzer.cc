#include <tactus/core/error.h>
#include <tactus/core/random.h>
#include <tactus/scene/model.h>

#include <array>
#include <cstdint>
#include <span>
#include <string>

#include "scene/internal/scene_owner.h"

// Any bytes either load, and can then be placed, played and stepped, or are refused with an Error.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace tactus;
  const Log quiet([](Severity, std::string_view) {});
  const LoadOptions options{.limits = {.memory_bytes = 4 << 20,
                                       .image_side = 64,
                                       .list_entries = 500,
                                       .nodes = 500,
                                       .drawn_vertices = 100'000},
                            .log = quiet};
  try {
    const Model model = decode_model(std::as_bytes(std::span(bytes, size)), "fuzz", options);
    SceneOwner owner({.rate = 4, .log = quiet});
    const NodeId root = owner.scene().place(model);
    if (!model.clips().empty()) owner.scene().play(root);
    Simulation& simulation = owner.simulation();
    for (int step = 0; step < 2; ++step) {
      simulation.begin_step();
      simulation.step_physics();
      simulation.end_step();
    }
  } catch (const Error&) {
    return 0;
  }
  return 0;
}

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t max_size);

// Most changes of a byte only break the JSON, so every other mutation swaps one whole number for another.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  constexpr std::array<std::string_view, 18> numbers{"0",    "1",     "2",    "3",    "4",     "7",
                                                     "-1",   "0.5",   "1e-4", "1e-9", "1e-40", "255",
                                                     "5123", "65536", "2e9",  "1e18", "3e38",  "null"};
  tactus::Random random(seed);
  std::string text(reinterpret_cast<const char*>(bytes), size);
  const std::size_t digit = text.find_first_of("0123456789", random.bits() % (size + 1));
  if (!text.starts_with('{') || digit == std::string::npos || random.chance(0.5f)) {
    return LLVMFuzzerMutate(bytes, size, max_size);
  }
  constexpr std::string_view number_letters = "0123456789.e-";
  const std::size_t first = text.find_last_not_of(number_letters, digit) + 1;
  text.replace(first, text.find_first_not_of(number_letters, digit) - first, numbers[random.bits() % numbers.size()]);
  return text.copy(reinterpret_cast<char*>(bytes), max_size);
}
