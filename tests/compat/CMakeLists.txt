tactus_tests(compat Tactus::tactus)
set_source_files_properties(bare_maths_0_1.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
