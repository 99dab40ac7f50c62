#include <AL/alext.h>
#include <tactus/core/error.h>

#include <algorithm>
#include <deque>

#include "audio/src/output/mixer.h"
#include "audio/src/output/wav_file.h"

namespace tactus {
namespace {

constexpr int tape_rate = 48000;

template <class Call>
Call loopback_call(const char* name) {
  if (openal().alcIsExtensionPresent(nullptr, "ALC_SOFT_loopback") != ALC_TRUE)
    fail("mixing to a file needs OpenAL Soft, and this OpenAL is another");
  return reinterpret_cast<Call>(openal().alcGetProcAddress(nullptr, name));
}

ALCdevice* open_loopback() {
  ALCdevice* device = loopback_call<LPALCLOOPBACKOPENDEVICESOFT>("alcLoopbackOpenDeviceSOFT")(nullptr);
  if (device == nullptr) fail("OpenAL cannot open a device to mix to a file");
  return device;
}

// Floats, since OpenAL would dither anything less, and no limiter, which would delay it all.
constexpr std::array<ALCint, 11> tape_format{ALC_FORMAT_CHANNELS_SOFT,
                                             ALC_STEREO_SOFT,
                                             ALC_FORMAT_TYPE_SOFT,
                                             ALC_FLOAT_SOFT,
                                             ALC_FREQUENCY,
                                             tape_rate,
                                             ALC_OUTPUT_LIMITER_SOFT,
                                             ALC_FALSE,
                                             ALC_HRTF_SOFT,
                                             ALC_FALSE,
                                             0};

SampleCount sample_at(Duration time) { return std::llround(to_seconds(time) * tape_rate); }

// It mixes well behind the run, so that what a rollback brings can still go in at its time, and what one takes back was
// never heard.
class Tape final : public Output {
 public:
  explicit Tape(const std::string& path) : mixer_(open_loopback(), tape_format.data()), file_(path, tape_rate) {}

  void take(const Order& order) override {
    orders_.insert(std::ranges::upper_bound(orders_, order.time, {}, &Order::time), order);
  }

  void withdraw(CueId cue) override {
    std::erase_if(orders_, [&](const Order& order) { return order.cue == cue; });
    mixer_.stop(cue);
  }

  void reach(Duration now) override { play_to(now - std::chrono::seconds(10)); }

  void finish(Duration now) override {
    play_to(now);
    mix_to(sample_at(now));
    file_.complete();
  }

 private:
  static constexpr SampleCount block = 1024;

  // It stops only at orders and at whole blocks, so that the frames' lengths leave no trace.
  void play_to(Duration time) {
    for (; !orders_.empty() && orders_.front().time <= time; orders_.pop_front()) {
      mix_to(sample_at(orders_.front().time));
      mixer_.obey(orders_.front());
    }
    mix_to(sample_at(time) / block * block);
  }

  void mix_to(SampleCount end) {
    std::array<float, 2 * block> mixed;
    std::array<std::int16_t, 2 * block> samples;
    while (mixed_ < end) {
      const SampleCount count = std::min(end - mixed_, block - mixed_ % block);
      render_(mixer_.device(), mixed.data(), static_cast<ALCsizei>(count));
      std::transform(mixed.begin(), mixed.begin() + 2 * count, samples.begin(), to_pcm);
      file_.append(std::span(samples).first(2 * count));
      mixed_ += count;
      mixer_.tend();
    }
  }

  LPALCRENDERSAMPLESSOFT render_ = loopback_call<LPALCRENDERSAMPLESSOFT>("alcRenderSamplesSOFT");
  Mixer mixer_;
  WavFile file_;
  std::deque<Order> orders_;  // By time.
  SampleCount mixed_ = 0;
};

}  // namespace

std::unique_ptr<Output> open_tape(const std::string& path) { return std::make_unique<Tape>(path); }

}  // namespace tactus
