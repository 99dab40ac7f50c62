tactus_library(net)
target_link_libraries(tactus_net PUBLIC Tactus::runner PRIVATE TactusDep::enet TactusDep::sodium)
