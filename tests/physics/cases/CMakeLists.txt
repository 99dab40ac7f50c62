tactus_tests(physics_cases tactus_physics)
# The cases that Bullet passes too. docs/engines.md says how it does on the other kinds.
tactus_tests_on_bullet(physics_cases
  ONLY Blows.* Bounces.AnElasticBall* Walking.* Tunnelling.* Mechanisms.APendulum* Spin.AFreeGyroscope*
    Friction.ABoxSlidesAsFar* Friction.APuck* Friction.*OverOneSlabKeeps* Extremes.SmallDice* Extremes.ABouncyCube*)

# The longest scenes are cut short where the engine is built to be checked and not to be fast.
if(TACTUS_SANITIZE)
  set(full_speed 0)
else()
  set(full_speed $<NOT:$<CONFIG:Debug>>)
endif()
target_compile_definitions(physics_cases_tests PRIVATE TACTUS_FULL_SPEED=${full_speed})
