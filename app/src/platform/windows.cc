#include <windows.h>
// After windows.h.
#include <fcntl.h>
#include <io.h>
#include <psapi.h>
#include <shellapi.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "app/src/platform/platform.h"

namespace tactus {
namespace {

// A console's events belong to the process, so this does too.
std::atomic<bool> stop_signalled{false};

// It runs on a thread of its own. False lets the system end the process.
BOOL WINAPI note_stop(DWORD event) {
  const bool again = stop_signalled.exchange(true);
  if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) return again ? FALSE : TRUE;
  // When the console closes, the process ends as soon as this returns, and otherwise after a few seconds.
  Sleep(INFINITE);
  return TRUE;
}

std::string in_utf8(const wchar_t* text) {
  const std::u8string converted = std::filesystem::path(text).u8string();
  return {converted.begin(), converted.end()};
}

}  // namespace

// The C library has narrowed the arguments to the system's code page, which loses most scripts. Those that `main` has
// passed on as it got them are taken again from the command line.
std::vector<std::string> start_program(int argc, const char* const* argv) {
  for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  static const UINT old_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] { SetConsoleOutputCP(old_code_page); });

  int count = 0;
  const std::unique_ptr<wchar_t*[], decltype(&LocalFree)> wide(CommandLineToArgvW(GetCommandLineW(), &count),
                                                               LocalFree);
  std::vector<std::string> arguments(argv, argv + argc);
  // Two may have been narrowed to the same text, so each is matched once, in order.
  std::vector<bool> matched(arguments.size());
  for (int given = 0; wide && count == __argc && __argv != nullptr && given < count; ++given) {
    int at = 0;
    while (at < argc && (matched[at] || std::strcmp(argv[at], __argv[given]) != 0)) ++at;
    if (at == argc) continue;
    arguments[at] = in_utf8(wide[given]);
    matched[at] = true;
  }
  return arguments;
}

StopSignals::StopSignals() { SetConsoleCtrlHandler(note_stop, TRUE); }

StopSignals::~StopSignals() {
  SetConsoleCtrlHandler(note_stop, FALSE);
  stop_signalled = false;
}

bool StopSignals::received() const { return stop_signalled; }

// Progress is written with escape codes, which a console has to be asked to heed.
bool errors_go_to_terminal() {
  HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) != 0 && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

bool may_write(const std::filesystem::path& path) { return _waccess(path.c_str(), W_OK) == 0; }

std::optional<std::int64_t> resident_bytes() {
  PROCESS_MEMORY_COUNTERS memory{};
  if (K32GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory) == 0) return std::nullopt;
  return memory.WorkingSetSize;
}

std::filesystem::path program_path() {
  std::wstring path(32768, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), path.size()));
  return path;
}

// Left alone, the system wakes a thread only every 16 ms.
void sleep_for(Duration time) {
  timeBeginPeriod(1);
  Sleep(std::chrono::duration_cast<std::chrono::milliseconds>(time).count());
  timeEndPeriod(1);
}

std::filesystem::path system_font() {
  std::array<wchar_t, MAX_PATH> folder{};
  GetWindowsDirectoryW(folder.data(), folder.size());
  for (const char* name : {"segoeui.ttf", "arial.ttf"}) {
    std::filesystem::path path = std::filesystem::path(folder.data()) / "Fonts" / name;
    if (_waccess(path.c_str(), R_OK) == 0) return path;
  }
  return {};
}

std::optional<std::string> take_environment_variable(const char* name) {
  const std::wstring wide_name = std::filesystem::path(name);
  const wchar_t* found = _wgetenv(wide_name.c_str());
  if (found == nullptr) return std::nullopt;
  std::string value = in_utf8(found);
  _wputenv_s(wide_name.c_str(), L"");
  return value;
}

}  // namespace tactus
