#include "app/src/platform/platform.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <tactus/core/error.h>
#include <unistd.h>

#include <array>
#include <cinttypes>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <vector>

namespace tactus {

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) == 1; }

std::optional<std::int64_t> resident_bytes() {
  const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  if (file < 0) return std::nullopt;
  std::array<char, 128> text{};
  const bool was_read = read(file, text.data(), text.size() - 1) > 0;
  close(file);
  std::int64_t pages = 0;
  if (!was_read || std::sscanf(text.data(), "%*d %" SCNd64, &pages) != 1) return std::nullopt;
  return pages * sysconf(_SC_PAGESIZE);
}

std::filesystem::path program_path() {
  std::error_code unknown;
  return std::filesystem::read_symlink("/proc/self/exe", unknown);
}

std::optional<FileStamp> stamp_of(const std::filesystem::path& path) {
  struct stat file {};
  if (stat(path.c_str(), &file) != 0) return std::nullopt;
  return FileStamp{static_cast<std::int64_t>(file.st_ino), file.st_size, file.st_ctim.tv_sec, file.st_ctim.tv_nsec};
}

std::filesystem::path make_private_folder(const std::string& prefix) {
  std::string path = (std::filesystem::temp_directory_path() / (prefix + "XXXXXX")).string();
  if (mkdtemp(path.data()) == nullptr)
    fail("cannot make the folder ", path, ": ", std::generic_category().message(errno));
  return path;
}

ChildProgram::ChildProgram(const std::filesystem::path& program, std::string setting) {
  // As the system gave them, since `main` may have passed others on.
  std::vector<std::string> words;
  std::ifstream line("/proc/self/cmdline");
  for (std::string word; std::getline(line, word, '\0');) words.push_back(word);
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  std::vector<char*> environment{setting.data()};
  for (char** inherited = environ; environment.back() != nullptr; ++inherited) environment.push_back(*inherited);

  const pid_t id = fork();
  if (id < 0) fail("cannot start ", program.string(), ": ", std::generic_category().message(errno));
  if (id == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    execve(program.c_str(), arguments.data(), environment.data());
    _exit(127);
  }
  id_ = ProcessId{id};
}

ChildProgram::~ChildProgram() {
  if (status()) return;
  kill();
  waitpid(static_cast<pid_t>(id_), nullptr, 0);
}

void ChildProgram::kill() {
  if (!status()) ::kill(static_cast<pid_t>(id_), SIGKILL);
}

std::optional<int> ChildProgram::status() {
  if (int raw = 0; !status_ && waitpid(static_cast<pid_t>(id_), &raw, WNOHANG) != 0) {
    status_ = WIFSIGNALED(raw) ? 128 + WTERMSIG(raw) : WEXITSTATUS(raw);
  }
  return status_;
}

std::filesystem::path system_font() {
  for (const char* name : {"truetype/dejavu/DejaVuSans.ttf", "dejavu-sans-fonts/DejaVuSans.ttf", "TTF/DejaVuSans.ttf",
                           "truetype/noto/NotoSans-Regular.ttf", "truetype/liberation/LiberationSans-Regular.ttf"}) {
    std::filesystem::path path = std::filesystem::path("/usr/share/fonts") / name;
    if (access(path.c_str(), R_OK) == 0) return path;
  }
  return {};
}

}  // namespace tactus
