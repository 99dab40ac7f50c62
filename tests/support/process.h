#pragma once

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace tactus::test {

using Arguments = std::vector<std::string>;

inline Arguments operator+(Arguments a, const Arguments& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

/// How a program ended, and what it printed.
struct Outcome {
  int status = 0;  ///< 128 plus the signal, if one ended it.
  std::string out;
  std::string errors;
};

/// A child process. It gets no display unless `environment` names one, and never outlives this object.
class Process {
 public:
  /// `environment` holds settings such as "DISPLAY=:1".
  explicit Process(Arguments command, const std::filesystem::path& folder = ".", Arguments environment = {}) {
    std::vector<char*> words;
    for (std::string& word : command) words.push_back(word.data());
    words.push_back(nullptr);
    std::array<int, 2> out{};
    std::array<int, 2> errors{};
    if (pipe2(out.data(), O_CLOEXEC) != 0 || pipe2(errors.data(), O_CLOEXEC) != 0 || (id_ = fork()) < 0) {
      throw std::runtime_error("cannot start " + command[0]);
    }
    if (id_ == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      dup2(out[1], STDOUT_FILENO);
      dup2(errors[1], STDERR_FILENO);
      for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "XDG_RUNTIME_DIR"}) unsetenv(name);
      for (std::string& setting : environment) putenv(setting.data());
      if (chdir(folder.c_str()) == 0) execvp(words[0], words.data());
      _exit(127);
    }
    close(out[1]);
    close(errors[1]);
    pipes_ = {{{out[0], POLLIN, 0}, {errors[0], POLLIN, 0}}};
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() {
    if (id_ > 0) {
      signal(SIGKILL);
      waitpid(id_, nullptr, 0);
    }
    for (const pollfd& pipe : pipes_) {
      if (pipe.fd >= 0) close(pipe.fd);
    }
  }

  void signal(int number) const {
    if (id_ > 0) kill(id_, number);
  }

  /// The next line of its standard output, or nothing once that has closed.
  std::optional<std::string> line() {
    while (outcome_.out.find('\n') == std::string::npos) {
      if (!read_some()) return std::nullopt;
    }
    std::string text = outcome_.out.substr(0, outcome_.out.find('\n'));
    outcome_.out.erase(0, text.size() + 1);
    return text;
  }

  /// Waits for its end. The output leaves out the lines that were taken.
  Outcome finish() {
    while (read_some()) {
    }
    if (int status = 0; id_ > 0 && waitpid(id_, &status, 0) == id_) {
      outcome_.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
      id_ = 0;
    }
    return outcome_;
  }

 private:
  bool read_some() {
    if (pipes_[0].fd < 0 && pipes_[1].fd < 0) return false;
    constexpr int patience_ms = 300000;
    if (poll(pipes_.data(), pipes_.size(), patience_ms) <= 0) throw std::runtime_error("hung: " + outcome_.errors);
    for (std::size_t i = 0; i < pipes_.size(); ++i) {
      if (pipes_[i].revents == 0) continue;
      std::array<char, 4096> buffer{};
      if (const ssize_t count = read(pipes_[i].fd, buffer.data(), buffer.size()); count > 0) {
        (i == 0 ? outcome_.out : outcome_.errors).append(buffer.data(), count);
      } else {
        close(pipes_[i].fd);
        pipes_[i].fd = -1;
      }
    }
    return true;
  }

  pid_t id_ = 0;
  std::array<pollfd, 2> pipes_{};
  Outcome outcome_;
};

}  // namespace tactus::test
