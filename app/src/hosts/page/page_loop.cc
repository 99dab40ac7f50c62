#include <tactus/core/error.h>

#include "app/src/files/output_file.h"
#include "app/src/hosts/page/page_calls.h"
#include "app/src/hosts/ui_layer.h"
#include "app/src/launched_run.h"
#include "runner/internal/debugger.h"

namespace tactus {
namespace {

/// Runs a page's frames as the browser calls for them, and does what its buttons and dropped files ask.
class PageLoop {
 public:
  explicit PageLoop(RunStarter start) : start_(std::move(start)) {
    attempt([&] { replace(""); });
  }

  void frame() {
    std::array<char, 1024> path{};
    switch (page::tactus_page_take_request(path.data(), path.size())) {
      case page::Request::open_dropped_file: attempt([&] { replace(path.data()); }); break;
      case page::Request::download_recording:
        attempt([&] { Debugger(run_->runner()).write_run(file_name(".tactus")); });
        break;
      case page::Request::download_save: attempt([&] { write_save(file_name(".save"), run_->runner().save()); }); break;
      case page::Request::none: break;
    }
    if (running_ && !run_->frame()) end();
    const bool has_history = run_ && (run_->runner().timeline().enabled || run_->runner().recording());
    page::tactus_page_offer(has_history, running_, running_);
  }

 private:
  static void attempt(const std::function<void()>& work) { static_cast<void>(status_of("this page with", work)); }

  // A file that cannot be opened leaves the present run as it is.
  void replace(const std::string& dropped) {
    std::unique_ptr<LaunchedRun> next = start_(dropped);
    if (running_) end();
    run_ = std::move(next);
    running_ = true;
  }

  void end() {
    running_ = false;
    run_->finish();
  }

  [[nodiscard]] std::filesystem::path file_name(std::string_view extension) const {
    return unused_path(plain_name(run_->runner().config().name), extension);
  }

  RunStarter start_;
  std::unique_ptr<LaunchedRun> run_;  // One that has ended stays, for its timeline.
  bool running_ = false;
};

void run_in_page(RunStarter start) {
  if (page::tactus_page_open() == page::Opened::no_page) static_cast<void>(start(""));  // Which says so.
  // A page has one program, which lasts as long as it does.
  static std::optional<PageLoop> loop;
  loop.emplace(std::move(start));
  page::tactus_page_animate([] { loop->frame(); });
}

}  // namespace

const detail::Graphics detail::linked_graphics{.open_window = open_window,
                                               .open_offscreen = open_offscreen,
                                               .ensure_ui_context = ensure_ui_context,
                                               .run_in_page = tactus::run_in_page};

}  // namespace tactus
