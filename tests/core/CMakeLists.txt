tactus_tests(core Tactus::core)
set_source_files_properties(unsigned_char_test.cc PROPERTIES COMPILE_OPTIONS -funsigned-char)
