# Each NAME_fuzzer.cc is one libFuzzer program, which ./dev fuzz starts from the files in seeds/NAME/.
if(NOT TACTUS_BUILD_FUZZERS)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *_fuzzer.cc)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  tactus_build_options(${name})
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(${name} PRIVATE Tactus::net)
endforeach()
