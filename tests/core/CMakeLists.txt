tactus_tests(core Tactus::core)
