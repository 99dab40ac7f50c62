// Xlib's macros clash with GoogleTest's names, so this is compiled alone.
#include "tests/app/close_window.h"

#include <X11/Xlib.h>

#include <stdexcept>

namespace tactus::test {

void close_window(const std::string& display_name, unsigned long window) {
  Display* display = XOpenDisplay(display_name.c_str());
  if (display == nullptr) throw std::runtime_error("cannot open display " + display_name);
  XEvent event{};
  event.xclient.type = ClientMessage;
  event.xclient.window = window;
  event.xclient.message_type = XInternAtom(display, "WM_PROTOCOLS", False);
  event.xclient.format = 32;
  event.xclient.data.l[0] = static_cast<long>(XInternAtom(display, "WM_DELETE_WINDOW", False));
  XSendEvent(display, window, False, NoEventMask, &event);
  XCloseDisplay(display);
}

}  // namespace tactus::test
