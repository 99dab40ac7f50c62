if(NOT TACTUS_BUILD_DEMOS)
  return()
endif()

tactus_tests(save Tactus::runner TactusDep::json)
add_dependencies(save_tests demos determinism)
target_compile_definitions(save_tests PRIVATE DEMO_FOLDER="$<TARGET_FILE_DIR:bounce>")
