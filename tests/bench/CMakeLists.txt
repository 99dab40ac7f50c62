find_package(benchmark REQUIRED)

# Every source here goes into one program. A peer that may be missing has a folder of its own.
file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(tactus_bench ${sources})
tactus_build_options(tactus_bench)
target_link_libraries(tactus_bench PRIVATE benchmark::benchmark Tactus::tactus TactusDep::bullet)
set_target_properties(tactus_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${Tactus_BINARY_DIR}/bench)

# Builds <folder>/*.cc apart, so that the peer's compiler flags reach nothing else, and defines TACTUS_BENCH_<FOLDER>.
function(tactus_bench_peer folder)
  file(GLOB peer_sources CONFIGURE_DEPENDS ${folder}/*.cc)
  add_library(tactus_bench_${folder} STATIC ${peer_sources})
  tactus_build_options(tactus_bench_${folder})
  target_link_libraries(tactus_bench_${folder} PRIVATE tactus_core ${ARGN})
  target_link_libraries(tactus_bench PRIVATE tactus_bench_${folder})
  string(TOUPPER ${folder} name)
  target_compile_definitions(tactus_bench PRIVATE TACTUS_BENCH_${name})
endfunction()

find_package(Jolt CONFIG QUIET)
if(Jolt_FOUND)
  # Jolt's package picks definitions by our build type, but they have to match the one that it was built with.
  get_target_property(jolt_builds Jolt::Jolt IMPORTED_CONFIGURATIONS)
  if(jolt_builds STREQUAL "DISTRIBUTION")
    get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    list(FILTER definitions EXCLUDE REGEX "[<>]")
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions};NDEBUG")
  endif()
  tactus_bench_peer(jolt Jolt::Jolt)
else()
  message(STATUS "Jolt was not found, so the benchmarks leave it out")
endif()

add_subdirectory(drawing)
