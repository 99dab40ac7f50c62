tactus_tests(memory Tactus::runner)
