// Xlib's macros clash with GoogleTest's names, so this is compiled alone.
#include "tests/app/x_server.h"

#include <X11/Xatom.h>
#include <X11/Xlib.h>

#include <stdexcept>

namespace tactus::test {

namespace {

Display* open_display(const std::string& name) {
  Display* display = XOpenDisplay(name.c_str());
  if (display == nullptr) throw std::runtime_error("cannot open display " + name);
  return display;
}

}  // namespace

void set_dots_an_inch(const std::string& display_name, int dots) {
  Display* display = open_display(display_name);
  const std::string setting = "Xft.dpi: " + std::to_string(dots) + "\n";
  XChangeProperty(display, DefaultRootWindow(display), XA_RESOURCE_MANAGER, XA_STRING, 8, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(setting.data()), static_cast<int>(setting.size()));
  XCloseDisplay(display);
}

void close_window(const std::string& display_name, unsigned long window) {
  Display* display = open_display(display_name);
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
