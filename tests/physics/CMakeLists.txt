tactus_tests(physics tactus_physics)
