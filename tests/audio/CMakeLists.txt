tactus_tests(audio Tactus::runner)
