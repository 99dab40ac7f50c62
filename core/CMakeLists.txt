tactus_library(core)
target_link_libraries(tactus_core PUBLIC TactusDep::glm PRIVATE Threads::Threads $<BUILD_INTERFACE:TactusDep::xxhash>)
# Fused multiply-adds round differently, and compilers fuse in different places. Apps need this as much as we do.
target_compile_options(tactus_core PUBLIC -ffp-contract=off)

# These keep their bits even inside a project that builds everything with -ffast-math.
set_source_files_properties(src/elementary/powers.cc src/elementary/trigonometry.cc PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "-fno-fast-math;-fno-math-errno;-ffp-contract=off")
