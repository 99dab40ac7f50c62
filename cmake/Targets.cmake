include(GNUInstallDirs)

# What every target of the project is compiled with. None of it reaches an app.
function(tactus_build_options target)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  # A library includes its own headers as "scene/src/graph/name.h", and what lower ones lend as "core/internal/name.h".
  target_include_directories(${target} PRIVATE ${Tactus_SOURCE_DIR})
  target_compile_options(${target} PRIVATE -fno-math-errno)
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
function(tactus_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "EXCEPT;GRAPHICS")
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
  add_library(${target} STATIC ${sources})
  add_library(Tactus::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  tactus_build_options(${target})
  if(TACTUS_INSTALL)
    install(TARGETS ${target} EXPORT ${export})
    install(DIRECTORY include/ TYPE INCLUDE)
  endif()
endfunction()
