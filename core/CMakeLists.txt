tactus_library(core)
target_link_libraries(tactus_core PUBLIC TactusDep::glm PRIVATE Threads::Threads $<BUILD_INTERFACE:TactusDep::xxhash>)
# Fused multiply-adds round differently, and compilers fuse in different places. Apps need this as much as we do.
target_compile_options(tactus_core PUBLIC -ffp-contract=off)
