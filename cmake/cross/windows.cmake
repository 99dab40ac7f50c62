# 64-bit Windows, through MinGW-w64.
set(TACTUS_TARGET windows)
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# A program is one file, which needs no DLL but those of Windows.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)

set(TACTUS_RUNTIME_LICENCES mingw-w64 /usr/share/doc/mingw-w64-common/copyright)
