include(GNUInstallDirs)

# What every target of the project is compiled with. None of it reaches an app.
function(tactus_build_options target)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(NOT EMSCRIPTEN)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  # A library includes its own headers as "scene/src/graph/name.h", and what lower ones lend as "core/internal/name.h".
  target_include_directories(${target} PRIVATE ${Tactus_SOURCE_DIR})
  target_compile_options(${target} PRIVATE -fno-math-errno)
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # g++ does not align Windows's stack for AVX, and unoptimised units have too many sections for its usual objects.
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
  endif()
  if(TACTUS_STRICT)
    target_compile_options(${target} PRIVATE
      "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wfloat-conversion;-Wnon-virtual-dtor;-Werror>")
  endif()
  if(TACTUS_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=${TACTUS_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    # Instrumented code makes g++ report this falsely. The other builds still check for it.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
    target_link_options(${target} PUBLIC -fsanitize=${TACTUS_SANITIZE})
  endif()
  if(TACTUS_BUILD_FUZZERS)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
endfunction()

# Makes a static library, tactus_<name>, from the calling folder's include/ and src/. Where src/ has folders that need
# graphics, they make a second library: one call leaves them out with EXCEPT, and the other takes them with GRAPHICS.
# Files that are not for every system are left out with WITHOUT, and those of system/ and platform/ are named in FOR_SYSTEM.
function(tactus_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "EXCEPT;GRAPHICS;WITHOUT;FOR_SYSTEM")
  set(target tactus_${name})
  set(export TactusTargets)
  file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS src/*.cc)
  if(arg_EXCEPT)
    list(JOIN arg_EXCEPT "|" folders)
    list(FILTER sources EXCLUDE REGEX "^src/(${folders})/")
  elseif(arg_GRAPHICS)
    list(JOIN arg_GRAPHICS "|" folders)
    list(FILTER sources INCLUDE REGEX "^src/(${folders})/")
    set(export TactusGraphicsTargets)
  endif()
  foreach(part IN LISTS arg_WITHOUT ITEMS system/ platform/)
    list(FILTER sources EXCLUDE REGEX "^src/${part}")
  endforeach()
  list(TRANSFORM arg_FOR_SYSTEM PREPEND src/)
  list(APPEND sources ${arg_FOR_SYSTEM})
  # The macros of a system's headers must reach no other file.
  set_source_files_properties(${arg_FOR_SYSTEM} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  add_library(${target} STATIC ${sources})
  add_library(Tactus::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  tactus_build_options(${target})
  # A page has to be downloaded, so there only what a frame spends its time in is optimised for speed.
  if(EMSCRIPTEN AND NOT name MATCHES "^(core|physics)$")
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Oz>)
  endif()
  if(TACTUS_INSTALL)
    install(TARGETS ${target} EXPORT ${export})
    install(DIRECTORY include/ TYPE INCLUDE)
  endif()
endfunction()

# Gives a file to the linker of each program that links `target`, as OPTION=FILE`suffix`, and installs it for that.
function(tactus_link_file target option file suffix)
  cmake_path(ABSOLUTE_PATH file)
  cmake_path(GET file FILENAME name)
  set(folder ${CMAKE_INSTALL_DATADIR}/tactus/${target})
  set(path "$<BUILD_INTERFACE:${file}>$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${folder}/${name}>")
  target_link_options(${target} INTERFACE "${option}=${path}${suffix}")
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_DEPENDS "$<BUILD_INTERFACE:${file}>")
  if(TACTUS_INSTALL)
    install(FILES ${file} DESTINATION ${folder})
  endif()
endfunction()

# In a release build for the browser, compiles the calling folder's sources that match the patterns with `option`.
function(tactus_for_web option)
  if(EMSCRIPTEN)
    list(TRANSFORM ARGN PREPEND src/)
    file(GLOB sources ${ARGN})
    set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS "$<$<CONFIG:Release>:${option}>")
  endif()
endfunction()
