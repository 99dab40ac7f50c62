#include "app/src/graphics.h"

namespace tactus {

const detail::Graphics detail::linked_graphics{.open_window = open_window, .open_offscreen = open_offscreen};

}  // namespace tactus
