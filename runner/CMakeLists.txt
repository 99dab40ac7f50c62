tactus_library(runner)
target_link_libraries(tactus_runner PUBLIC Tactus::scene Tactus::audio PRIVATE TactusDep::zstd)
