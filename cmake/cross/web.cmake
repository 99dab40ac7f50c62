# The browser and node, through Emscripten.
set(TACTUS_TARGET web)
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)
file(GLOB emscripten_folder ${tactus_cache}/emscripten/lib/emscripten-*)
include(${emscripten_folder}/cmake/Modules/Platform/Emscripten.cmake)

# Every object of a program must agree on these.
set(CMAKE_C_FLAGS_INIT "-fwasm-exceptions -msimd128")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
# conda-forge has no Binaryen of the very version that this Emscripten names, and the one before it works.
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wno-version-check)
# A program is NAME.html, which loads NAME.js and NAME.wasm.
set(CMAKE_EXECUTABLE_SUFFIX_CXX .html)

set(TACTUS_RUNTIME_LICENCES emscripten ${emscripten_folder}/LICENSE musl ${emscripten_folder}/system/lib/libc/musl/COPYRIGHT
  libc++ ${emscripten_folder}/system/lib/libcxx/LICENSE.TXT DejaVu /usr/share/doc/fonts-dejavu-core/copyright)
