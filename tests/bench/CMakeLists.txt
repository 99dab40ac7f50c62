find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(tactus_bench ${sources})
tactus_build_options(tactus_bench)
target_link_libraries(tactus_bench PRIVATE benchmark::benchmark Tactus::tactus)
set_target_properties(tactus_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${Tactus_BINARY_DIR}/bench)

add_subdirectory(physics)
add_subdirectory(drawing)
