// OpenAL is linked.

#include "audio/src/system/openal.h"

namespace tactus {

const OpenAl& openal() {
#define TACTUS_OPENAL_ADDRESS(name) ::name,
  static constexpr OpenAl calls{TACTUS_OPENAL_CALLS(TACTUS_OPENAL_ADDRESS)};
  return calls;
}

}  // namespace tactus
