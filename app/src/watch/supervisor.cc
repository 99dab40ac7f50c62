#include "app/src/watch/supervisor.h"

#include <tactus/core/error.h>
#include <tactus/runner/clock.h>
#include <tactus/runner/recording.h>

#include <list>
#include <thread>

#include "app/src/files/output_file.h"
#include "app/src/platform/platform.h"
#include "app/src/watch/watch_folder.h"

namespace tactus {
namespace {

using namespace std::chrono_literals;

// A linker writes in bursts.
constexpr Duration quiet_before_trying = 300ms;
// After that, a child that has not looked at its folder is taken to hang.
constexpr Duration patience = 5s;
// Less, since a user who presses Ctrl+C again ends this process.
constexpr Duration patience_in_quitting = 2s;

Duration real_time() { return SystemClock().now(); }

// One build of the program, running or ended.
struct WatchedBuild {
  explicit WatchedBuild(const std::filesystem::path& path) : folder(path) { std::filesystem::create_directory(path); }
  WatchedBuild(const WatchedBuild&) = delete;
  WatchedBuild& operator=(const WatchedBuild&) = delete;
  ~WatchedBuild() {
    process.reset();
    std::error_code ignored;
    std::filesystem::remove_all(folder.path(), ignored);
  }

  [[nodiscard]] std::optional<int> status() { return process ? process->status() : std::nullopt; }

  WatchFolder folder;
  std::optional<ChildProgram> process;
  Duration asked_at{};                 // For a handover, or to leave.
  std::optional<Duration> overdue_at;  // For its first frames, until that has been said.
};

std::string words_for_end(int status) {
  return status == 127  ? "cannot be run"
         : status > 128 ? concat("crashed with signal ", status - 128)
                        : concat("ended with status ", status);
}

StepIndex steps_in(const std::filesystem::path& recording) {
  try {
    return describe_recording(recording.string()).steps;
  } catch (const Error&) {
    return 0;  // Its program ended before it had written anything.
  }
}

class Supervisor {
 public:
  explicit Supervisor(const Config& config)
      : config_(config),
        program_(program_path()),
        tried_(stamp_of(program_)),
        root_(make_private_folder("tactus-watch-")) {}
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  ~Supervisor() {
    present_.reset();
    next_.reset();
    leaving_.clear();
    std::error_code ignored;
    std::filesystem::remove_all(root_, ignored);
  }

  int run() {
    start(*(present_ = new_build()));
    const StopSignals signals;
    for (;; std::this_thread::sleep_for(25ms)) {
      leaving_.remove_if([](const auto& old) { return old->status() || real_time() - old->asked_at > patience; });
      const WatchFolder& folder = present_->folder;
      if (const std::optional<int> status = present_->status()) {
        if (folder.has(WatchFile::done) || !folder.has(WatchFile::ready) || signals.received()) return finish(*status);
        if (!std::exchange(reported_end_, true)) {
          config_.log.warn(concat("--watch: the program ", words_for_end(*status),
                                  ". Rebuild it to go on from there, or press Ctrl+C"));
        }
      }
      if (signals.received()) {
        next_.reset();
        ask_to_quit();
        continue;
      }
      if (rebuilt()) begin_change();
      if (next_) next_->process ? judge_next() : pass_run_on();
    }
  }

 private:
  std::unique_ptr<WatchedBuild> new_build() { return std::make_unique<WatchedBuild>(root_ / concat(++builds_)); }
  void start(WatchedBuild& build) {
    build.process.emplace(program_, concat(watch_variable, '=', build.folder.path().string()));
  }

  void ask_to_quit() {
    const WatchFolder& folder = present_->folder;
    if (!folder.has(WatchFile::quit)) {
      folder.write(WatchFile::quit);
      present_->asked_at = real_time();
      config_.log.info("--watch: ending; wait a moment for the run to be written");
    }
    if (!folder.has(WatchFile::ending) && real_time() - present_->asked_at > patience_in_quitting)
      present_->process->kill();
  }

  bool rebuilt() {
    const std::optional<FileStamp> stamp = stamp_of(program_);
    if (std::exchange(seen_, stamp) != stamp) seen_at_ = real_time();
    // A child that is writing its handover is left to finish that.
    const bool busy = (next_ && !next_->process) || !present_->folder.has(WatchFile::ready);
    return stamp && stamp != tried_ && real_time() - seen_at_ >= quiet_before_trying && !busy;
  }

  void begin_change() {
    tried_ = seen_;
    next_ = new_build();
    present_->folder.take(WatchFile::handover);
    present_->folder.write(WatchFile::request);
    present_->asked_at = real_time();
  }

  void pass_run_on() {
    const WatchFolder &from = present_->folder, &to = next_->folder;
    const std::optional<std::string> handover = from.take(WatchFile::handover);
    const bool hangs = from.has(WatchFile::request) && real_time() - present_->asked_at > patience;
    if (!handover && !hangs && !present_->status()) return;
    const bool handed = handover && !handover->empty();
    // What has not gone beyond the previous run has less in its own recording than in that.
    const bool same_again = !handed && from.has(WatchFile::previous_run) && !from.has(WatchFile::live);
    const WatchFile run = handed ? WatchFile::handed_run : same_again ? WatchFile::previous_run : WatchFile::run;
    const std::optional<std::string> rest = handed       ? handover
                                            : same_again ? from.read(WatchFile::previous_handover)
                                                         : std::nullopt;
    try {
      to.write(WatchFile::previous_run, from.read(run).value_or(""));
      if (rest) to.write(WatchFile::previous_handover, *rest);
      tried_ = stamp_of(program_);
      start(*next_);
      next_->overdue_at = real_time() + patience;
    } catch (const Error& error) {
      give_up_next(error.what());
    }
  }

  void judge_next() {
    if (!next_->folder.has(WatchFile::ready)) {
      if (const std::optional<int> status = next_->status())
        return give_up_next("the new program " + words_for_end(*status));
      // A long run may take any time to play again.
      if (!next_->overdue_at || real_time() < *next_->overdue_at) return;
      next_->overdue_at.reset();
      return tell("the new program has not reached this step yet; if it hangs, the next build takes its place");
    }
    present_->folder.write(WatchFile::dismissed);
    present_->asked_at = real_time();
    leaving_.push_back(std::exchange(present_, std::move(next_)));
    reported_end_ = false;
  }

  void give_up_next(const std::string& why) {
    next_.reset();
    tell(concat(why, "; the run is kept for the next build"));
  }

  void tell(const std::string& text) {
    present_->status() ? config_.log.warn("--watch: " + text) : present_->folder.write(WatchFile::notice, text);
  }

  int finish(int status) {
    const WatchFolder& folder = present_->folder;
    const bool lost = folder.has(WatchFile::ready) && !folder.has(WatchFile::done);
    if (config_.record.empty() && !lost) return status;
    const bool has_more_before = folder.has(WatchFile::previous_run) && !folder.has(WatchFile::live) &&
                                 (lost || steps_in(folder[WatchFile::run]) < steps_in(folder[WatchFile::previous_run]));
    const std::optional<std::string> run = folder.read(has_more_before ? WatchFile::previous_run : WatchFile::run);
    if (!run) return status;
    const std::string path =
        config_.record.empty() ? unused_path(plain_name(config_.name), ".tactus").string() : config_.record;
    OutputFile("--record", path).write(*run);
    if (has_more_before)
      config_.log.warn(concat("--watch: the last build had not played all of the run, so ", path,
                              " holds it as an earlier build played it"));
    if (lost) config_.log.info(concat("--watch: the run is in ", path, "; play it with --replay"));
    return status;
  }

  const Config& config_;
  std::filesystem::path program_;
  std::optional<FileStamp> tried_;
  std::optional<FileStamp> seen_;
  Duration seen_at_{};
  std::filesystem::path root_;
  int builds_ = 0;
  std::unique_ptr<WatchedBuild> present_;
  std::unique_ptr<WatchedBuild> next_;
  std::list<std::unique_ptr<WatchedBuild>> leaving_;
  bool reported_end_ = false;
};

}  // namespace

int supervise(const Config& config) {
  if (program_path().empty()) fail("--watch: the system does not say which file this program is");
  if (!config.record.empty()) static_cast<void>(OutputFile("--record", config.record));
  return Supervisor(config).run();
}

}  // namespace tactus
