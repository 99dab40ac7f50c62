# Builds, for the browser or for Windows, the libraries that Tactus uses. SOURCES has Debian's source packages, unpacked.
cmake_minimum_required(VERSION 3.25)
project(TactusLibraries C CXX)

add_compile_options(-O2 -DNDEBUG -ffp-contract=off -w)

function(find_source variable package)
  file(GLOB found LIST_DIRECTORIES true ${SOURCES}/${package}-*/debian)
  cmake_path(GET found PARENT_PATH folder)
  set(${variable} ${folder} PARENT_SCOPE)
endfunction()

function(library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FILES;INCLUDES;DEFINES;EXCEPT")
  file(GLOB_RECURSE files ${arg_FILES})
  foreach(pattern IN LISTS arg_EXCEPT)
    list(FILTER files EXCLUDE REGEX ${pattern})
  endforeach()
  add_library(${name} STATIC ${files})
  target_include_directories(${name} PRIVATE ${arg_INCLUDES})
  target_compile_definitions(${name} PRIVATE ${arg_DEFINES})
  install(TARGETS ${name})
endfunction()

find_source(bullet bullet)
library(BulletCollision FILES ${bullet}/src/btBulletCollisionAll.cpp INCLUDES ${bullet}/src)
library(BulletDynamics FILES ${bullet}/src/btBulletDynamicsAll.cpp INCLUDES ${bullet}/src)
library(LinearMath FILES ${bullet}/src/btLinearMathAll.cpp INCLUDES ${bullet}/src)
install(DIRECTORY ${bullet}/src/ DESTINATION include/bullet FILES_MATCHING PATTERN *.h)

find_source(zstd libzstd)
library(zstd FILES ${zstd}/lib/common/*.c ${zstd}/lib/compress/*.c ${zstd}/lib/decompress/*.c DEFINES ZSTD_DISABLE_ASM)
install(FILES ${zstd}/lib/zstd.h ${zstd}/lib/zstd_errors.h TYPE INCLUDE)

# Its portable code, as its own configure script would choose where it finds nothing faster.
find_source(sodium libsodium)
set(sodium_headers ${sodium}/src/libsodium/include)
file(COPY /usr/include/sodium/version.h DESTINATION ${sodium_headers}/sodium)
library(sodium FILES ${sodium}/src/libsodium/*.c INCLUDES ${sodium_headers}/sodium
  DEFINES CONFIGURED SODIUM_STATIC NATIVE_LITTLE_ENDIAN)
set_target_properties(sodium PROPERTIES C_EXTENSIONS ON)
install(DIRECTORY ${sodium_headers}/ TYPE INCLUDE FILES_MATCHING PATTERN *.h)

file(WRITE ${CMAKE_BINARY_DIR}/stb.c "#define STB_RECT_PACK_IMPLEMENTATION\n#define STB_TRUETYPE_IMPLEMENTATION\n"
  "#include <stb/stb_rect_pack.h>\n#include <stb/stb_truetype.h>\n")
library(stb FILES ${CMAKE_BINARY_DIR}/stb.c INCLUDES ${CMAKE_INSTALL_PREFIX}/include)

find_source(imgui imgui)
library(imgui FILES ${imgui}/imgui.cpp ${imgui}/imgui_demo.cpp ${imgui}/imgui_draw.cpp ${imgui}/imgui_tables.cpp
  ${imgui}/imgui_widgets.cpp ${imgui}/backends/imgui_impl_opengl3.cpp
  INCLUDES ${imgui} ${CMAKE_INSTALL_PREFIX}/include ${CMAKE_INSTALL_PREFIX}/include/stb)
file(GLOB imgui_headers ${imgui}/*.h ${imgui}/backends/imgui_impl_glfw.h ${imgui}/backends/imgui_impl_opengl3.h)
install(FILES ${imgui_headers} DESTINATION include/imgui)

include(decoders.cmake)

if(EMSCRIPTEN)
  target_compile_definitions(imgui PRIVATE IMGUI_IMPL_OPENGL_ES3)
  # A page has to be downloaded, and our own engine's steps spend no time in these.
  foreach(name IN ITEMS imgui zstd sodium stb BulletCollision BulletDynamics LinearMath)
    target_compile_options(${name} PRIVATE -Os)
  endforeach()
  target_compile_options(imgui PRIVATE -Oz)
  target_compile_definitions(zstd PRIVATE ZSTD_NO_INLINE HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)
else()
  find_source(glfw glfw3)
  foreach(part IN ITEMS EXAMPLES TESTS DOCS)
    set(GLFW_BUILD_${part} OFF CACHE BOOL "")
  endforeach()
  add_subdirectory(${glfw} glfw)
  set_target_properties(glfw PROPERTIES OUTPUT_NAME glfw)
  target_sources(imgui PRIVATE ${imgui}/backends/imgui_impl_glfw.cpp)
  target_link_libraries(imgui PRIVATE glfw)
endif()

set(BUILD_GMOCK OFF CACHE BOOL "")
set(gtest_disable_pthreads ON CACHE BOOL "")
add_subdirectory(/usr/src/googletest googletest)
target_compile_options(gtest PRIVATE -O0)
