#pragma once

#include <tactus/app/app.h>
#include <tactus/app/hosts.h>

namespace tactus {

/// The hosts that draw. `main` hands them down, so that a program without them links none of their libraries.
struct detail::Graphics {
  decltype(&tactus::open_window) open_window;
  decltype(&tactus::open_offscreen) open_offscreen;
};

}  // namespace tactus
