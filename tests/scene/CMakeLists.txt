tactus_tests(scene Tactus::runner)
