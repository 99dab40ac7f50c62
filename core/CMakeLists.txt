find_package(glm REQUIRED)
find_package(Threads REQUIRED)
find_path(TACTUS_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

tactus_library(core)
target_link_libraries(tactus_core PUBLIC glm::glm PRIVATE Threads::Threads)
target_include_directories(tactus_core SYSTEM PRIVATE ${TACTUS_XXHASH_INCLUDE_DIR})
# Fused multiply-adds round differently, and compilers fuse in different places. Apps need this as much as we do.
target_compile_options(tactus_core PUBLIC -ffp-contract=off)
