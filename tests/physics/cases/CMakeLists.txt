tactus_tests(physics_cases tactus_physics)

# The longest scenes are cut short where the engine is built to be checked and not to be fast.
target_compile_definitions(physics_cases_tests PRIVATE
  TACTUS_FULL_SPEED=$<AND:$<NOT:$<CONFIG:Debug>>,$<NOT:$<BOOL:${TACTUS_SANITIZE}>>>)
