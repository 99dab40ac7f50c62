#include "core/internal/wall.h"

#include <tactus/core/error.h>

namespace tactus {

void Wall::refuse_write(std::string_view what) const {
  fail(what, " changes the simulation, which ", callback_,
       " may only read: post an event with frame.post(), and make the change in event()");
}

void Wall::refuse_read(std::string_view what) const {
  fail(what, " reads presentation, which depends on the frame rate and is hidden from ", callback_,
       ": read it in update() and post an event");
}

}  // namespace tactus
