#include <tactus/core/error.h>

#include "audio/src/output/mixer.h"

namespace tactus {
namespace {

// What is late starts at once, from its beginning.
class Speaker final : public Output {
 public:
  explicit Speaker(ALCdevice* device) : mixer_(device, nullptr) {}

  void take(const Order& order) override { mixer_.obey(order); }
  void withdraw(CueId cue) override { mixer_.stop(cue); }
  void reach(Duration /*now*/) override { mixer_.tend(); }

 private:
  Mixer mixer_;
};

}  // namespace

std::unique_ptr<Output> open_speaker() {
  ALCdevice* device = openal().alcOpenDevice(nullptr);
  if (device == nullptr) fail("there is no sound device");
  return std::make_unique<Speaker>(device);
}

}  // namespace tactus
