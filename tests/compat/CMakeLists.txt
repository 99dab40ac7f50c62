tactus_tests(compat Tactus::tactus)
add_dependencies(compat_tests tactus_command)
target_compile_definitions(compat_tests PRIVATE TACTUS_COMMAND="$<TARGET_FILE:tactus_command>")

file(GLOB pins CONFIGURE_DEPENDS api_*/*.cc)
target_sources(compat_tests PRIVATE ${pins})
target_compile_options(compat_tests PRIVATE -Wno-invalid-offsetof)
# It must see no header that it does not include itself.
set_source_files_properties(bare_maths_0_1.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
