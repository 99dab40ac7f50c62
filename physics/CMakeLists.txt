tactus_library(physics)
target_link_libraries(tactus_physics PUBLIC Tactus::core PRIVATE TactusDep::hacd TactusDep::bullet)
