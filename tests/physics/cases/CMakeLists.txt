tactus_tests(physics_cases tactus_physics)

# The longest scenes are cut short where the engine is built to be checked and not to be fast.
if(TACTUS_SANITIZE)
  set(full_speed 0)
else()
  set(full_speed $<NOT:$<CONFIG:Debug>>)
endif()
target_compile_definitions(physics_cases_tests PRIVATE TACTUS_FULL_SPEED=${full_speed})
