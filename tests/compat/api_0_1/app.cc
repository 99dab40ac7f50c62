// Written by scripts/api.py from a release's headers. Never edit it.

#include <tactus/app/app.h>
#include <tactus/app/headless.h>
#include <tactus/app/hosts.h>
#include <tactus/tactus.h>

#include "tests/compat/pins.h"

namespace api_0_1 {

using namespace pins;

void pin_app() {
  CALL(tactus::version(), std::string_view);
  static_assert(std::is_enum_v<Drawing>);
  static_assert(numbered_from(0, {Drawing::every_frame, Drawing::on_request}));
  CALL(tactus::open_window(any<const Config&>()), std::unique_ptr<GraphicsHost>);
  CALL(tactus::open_offscreen(any<const Config&>(), any<Drawing>()), std::unique_ptr<GraphicsHost>);
  CALL(tactus::open_offscreen(any<const Config&>()), std::unique_ptr<GraphicsHost>);
}

void pin(App*) { static_assert(std::derived_from<App, Callbacks>); }

void pin(HeadlessOptions*) {
  using Self = HeadlessOptions;
  static_assert(
      Layout<Self>::begins<FIELD(seed, std::optional<std::uint64_t>), FIELD(rate, std::optional<int>),
                           FIELD(threads, std::optional<int>),
                           FIELD(flags, std::vector<std::pair<std::string, std::string>>), FIELD(script, std::string),
                           FIELD(record, std::string), FIELD(replay, std::string), FIELD(check_determinism, bool),
                           FIELD(timeline, std::optional<bool>), FIELD(configure, std::function<void(Config&)>)>);
}

void pin(HeadlessRun*) {
  CALL((HeadlessRun(any<AppFactory>(), any<const HeadlessOptions&>())), HeadlessRun);
  CALL(any<HeadlessRun&>().steps(any<StepIndex>()), bool);
  CALL(any<HeadlessRun&>().frames(any<std::int64_t>(), any<Duration>()), bool);
  CALL(any<HeadlessRun&>().until(any<const std::function<bool()>&>(), any<StepIndex>()), bool);
  CALL(any<HeadlessRun&>().until(any<const std::function<bool()>&>()), bool);
  CALL(any<HeadlessRun&>().to_end(any<StepIndex>()), int);
  CALL(any<HeadlessRun&>().to_end(), int);
  CALL(any<HeadlessRun&>().finish(), void);
  CALL(any<HeadlessRun&>().press(any<Key>()), void);
  CALL(any<HeadlessRun&>().release(any<Key>()), void);
  CALL(any<HeadlessRun&>().tap(any<Key>()), void);
  CALL(any<HeadlessRun&>().inject(any<const InputEvent&>()), void);
  CALL(any<HeadlessRun&>().runner(), Runner&);
  CALL(any<HeadlessRun&>().scene(), Scene&);
  CALL(any<HeadlessRun&>().hash(), Hash);
}

void pin(GraphicsHost*) {
  static_assert(std::derived_from<GraphicsHost, Host>);
  CALL(any<GraphicsHost&>().screenshot(any<Runner&>()), Image);
  OVERRIDABLE(GraphicsHost, screenshot, Image(Runner&));
  CALL(any<GraphicsHost&>().capture(any<std::function<void(const Image&)>>()), void);
  OVERRIDABLE(GraphicsHost, capture, void(std::function<void(const Image&)>));
  CALL(any<GraphicsHost&>().resize(any<PixelSize>()), void);
  OVERRIDABLE(GraphicsHost, resize, void(PixelSize));
  CALL(any<const GraphicsHost&>().draw_calls(), std::int64_t);
  OVERRIDABLE(GraphicsHost, draw_calls, std::int64_t() const);
}

void pin(BlindHost*) {
  static_assert(std::derived_from<BlindHost, Host>);
  CALL((BlindHost(any<PixelSize>())), BlindHost);
  CALL(any<const BlindHost&>().viewport(), Viewport);
}

}  // namespace api_0_1
