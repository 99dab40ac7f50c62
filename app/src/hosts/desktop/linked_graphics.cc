#include "app/src/graphics.h"
#include "app/src/hosts/ui_layer.h"

namespace tactus {

const detail::Graphics detail::linked_graphics{
    .open_window = open_window, .open_offscreen = open_offscreen, .ensure_ui_context = ensure_ui_context};

}  // namespace tactus
