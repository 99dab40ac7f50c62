tactus_tests_of_demos(demos)
if(TARGET demos_tests)
  # Beside the demos, where derby's assets are.
  get_target_property(demo_folder derby RUNTIME_OUTPUT_DIRECTORY)
  set_target_properties(demos_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${demo_folder})
  target_link_libraries(demos_tests PRIVATE Tactus::tactus)
endif()
