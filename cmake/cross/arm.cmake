# 64-bit Arm Linux, with the distribution's own libraries for it.
set(TACTUS_TARGET arm)
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,-rpath-link,${tactus_cache}/arm/usr/lib/aarch64-linux-gnu")
