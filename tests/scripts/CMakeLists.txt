# Each NAME_test.py tests scripts/NAME.py.
file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME Scripts.${name} COMMAND Python3::Interpreter -B ${script})
  set_tests_properties(Scripts.${name} PROPERTIES SKIP_RETURN_CODE 77
    ENVIRONMENT "PYTHONPATH=${Tactus_SOURCE_DIR}/scripts;CXX=${CMAKE_CXX_COMPILER}")
endforeach()
