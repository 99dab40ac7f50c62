// OpenAL is opened at run time, so that a program starts without it.

#include <tactus/core/error.h>
#include <windows.h>

#include <bit>

#include "audio/src/system/openal.h"

namespace tactus {
namespace {

OpenAl load_openal() {
  HMODULE library = LoadLibraryExW(L"OpenAL32.dll", nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  if (library == nullptr) fail("OpenAL32.dll is missing; put OpenAL Soft's beside the program");
  const auto find = [&]<class Call>(Call& call, const char* name) {
    call = std::bit_cast<Call>(GetProcAddress(library, name));
    if (call == nullptr) fail("OpenAL32.dll has no ", name, "; put OpenAL Soft's beside the program");
  };
  OpenAl calls;
#define TACTUS_OPENAL_FIND(name) find(calls.name, #name);
  TACTUS_OPENAL_CALLS(TACTUS_OPENAL_FIND)
  return calls;
}

}  // namespace

const OpenAl& openal() {
  static const OpenAl calls = load_openal();
  return calls;
}

}  // namespace tactus
