#pragma once

#include <tactus/app/embedding.h>

#include <variant>

#include "app/src/hosts/attended_host.h"
#include "app/src/hosts/input/ui_feed.h"

namespace tactus {

/// A host whose context, framebuffer and input are handed to it: by an Embedding's user, or by a page.
class FedHost : public AttendedHost {
 public:
  FedHost(const Config& config, const GlLoader& loader) : AttendedHost(config), canvas_(loader, config) {}

  void set_target(const EmbeddedTarget& target);
  void send(const InputEvent& event);
  void type(std::string text) { waiting_.emplace_back(std::move(text)); }
  [[nodiscard]] CursorMode cursor_mode() const;

  /// The size is its owner's to set.
  void resize(PixelSize /*size*/) override {}
  [[nodiscard]] Viewport viewport() const override;

 protected:
  void pump(Runner& runner) override;
  void set_pad(Pad pad, const PadState& state) { pads_[static_cast<std::size_t>(pad)] = state; }

 private:
  Canvas& canvas() override;
  UiLayer& panels() override;
  void feed_ui(const Runner& runner) override;
  void show(Canvas& canvas) override;
  void take(const InputEvent& event);
  void take_key(Key key, bool down);

  Canvas canvas_;
  EmbeddedTarget target_;
  UiFeed ui_;
  std::vector<std::variant<InputEvent, std::string>> waiting_;
  std::array<PadState, 4> pads_{};
  bool cursor_hidden_ = false;
};

}  // namespace tactus
