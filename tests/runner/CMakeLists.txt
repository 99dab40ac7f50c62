tactus_tests(runner Tactus::runner)
