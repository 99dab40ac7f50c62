tactus_tests(physics tactus_physics)
add_subdirectory(cases)
