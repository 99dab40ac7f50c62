if(NOT TACTUS_BUILD_DEMOS)
  return()
endif()

tactus_tests(demos Tactus::runner TactusDep::json)
add_dependencies(demos_tests demos determinism)
target_compile_definitions(demos_tests PRIVATE DEMO_FOLDER="$<TARGET_FILE_DIR:bounce>")
