#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <array>
#include <bit>
#include <cerrno>
#include <cstring>
#include <cwchar>

#include "core/internal/system_calls.h"

namespace tactus {
namespace {

int cause_of(DWORD error) {
  if (error == ERROR_SHARING_VIOLATION) return EBUSY;
  return std::system_category().default_error_condition(static_cast<int>(error)).value();
}

// Every file may be renamed while it is open, as a draft is. Sharing it with no other writer is the lock.
FileHandle open_file(const std::filesystem::path& path, DWORD disposition, DWORD writers) {
  HANDLE handle = CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE | writers, nullptr,
                              is_stream(path) ? OPEN_EXISTING : disposition, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (handle == INVALID_HANDLE_VALUE) {  // NOLINT(performance-no-int-to-ptr)
    errno = cause_of(GetLastError());
    return {nullptr, std::fclose};
  }
  return {_fdopen(_open_osfhandle(reinterpret_cast<intptr_t>(handle), _O_WRONLY | _O_BINARY), "wb"), std::fclose};
}

}  // namespace

FileHandle open_to_write(const std::filesystem::path& path, Opening opening) {
  return open_file(path, opening == Opening::only_new ? CREATE_NEW : CREATE_ALWAYS, FILE_SHARE_WRITE);
}

FileHandle open_locked(const std::filesystem::path& path, std::error_code& error) {
  FileHandle file = open_file(path, CREATE_ALWAYS, is_stream(path) ? FILE_SHARE_WRITE : 0);
  if (!file) error = {errno, std::generic_category()};
  return file;
}

// Windows does not replace a file that is open, as it may be for a moment in a virus scanner. If it still cannot, the
// old one is opened again.
std::error_code rename_over(const std::filesystem::path& from, const std::filesystem::path& to, FileHandle& replaced) {
  replaced.reset();
  std::error_code error;
  std::filesystem::rename(from, to, error);
  for (int attempt = 0; error && attempt < 20; ++attempt) {
    Sleep(10);
    std::filesystem::rename(from, to, error);
  }
  if (error) replaced = open_file(to, OPEN_ALWAYS, 0);
  if (replaced) std::fseek(replaced.get(), 0, SEEK_END);
  return error;
}

bool sync_to_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }

// NUL, CON and named pipes all turn out to be in the namespace of devices.
bool is_stream(const std::filesystem::path& path) {
  std::array<wchar_t, MAX_PATH> full{};
  GetFullPathNameW(path.c_str(), full.size(), full.data(), nullptr);
  return std::wstring_view(full.data()).starts_with(LR"(\\.\)");
}

void hand_to_user(const std::filesystem::path& /*path*/) {}

int times_hidden() { return 0; }

bool being_debugged() { return IsDebuggerPresent() != 0; }

Duration processor_time() {
  FILETIME created{}, ended{}, kernel{}, user{};
  GetProcessTimes(GetCurrentProcess(), &created, &ended, &kernel, &user);
  return Duration(100 * (std::bit_cast<std::int64_t>(kernel) + std::bit_cast<std::int64_t>(user)));
}

}  // namespace tactus

// Before 12.3, g++'s std::filesystem::path gives out UTF-8, but takes text in through mbrtowc, as Latin-1 (its bug
// 95048). Those versions are linked with this in mbrtowc's place, which mends apps' own paths too. A letter that takes
// two units gives the second for its last byte.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the linker's name for it
extern "C" std::size_t __wrap_mbrtowc(wchar_t* out, const char* text, std::size_t size, std::mbstate_t* state) {
  if (text == nullptr) return 0;
  std::array<wchar_t, 2> units{};
  if (state != nullptr) std::memcpy(units.data(), state, sizeof(wchar_t));
  std::size_t length = 1;
  if (units[0] == 0) {
    if (size > 0) length = std::max(std::countl_one(static_cast<unsigned char>(text[0])), 1);
    if (length > size) return static_cast<std::size_t>(-2);
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, static_cast<int>(length), units.data(),
                            state != nullptr ? 2 : 1) == 0) {
      errno = EILSEQ;
      return static_cast<std::size_t>(-1);
    }
  }
  if (out != nullptr) *out = units[0];
  if (state != nullptr) std::memcpy(state, &units[1], sizeof(wchar_t));
  return units[0] == 0 ? 0 : length - (units[1] != 0 ? 1 : 0);
}
