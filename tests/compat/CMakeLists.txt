tactus_tests(compat Tactus::tactus)
