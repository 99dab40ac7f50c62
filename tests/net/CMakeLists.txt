tactus_tests(net Tactus::net)
target_compile_definitions(net_tests PRIVATE TACTUS_HAS_ENET=$<TARGET_EXISTS:TactusDep::enet>)
