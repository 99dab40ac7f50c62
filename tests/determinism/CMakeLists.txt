add_executable(determinism main.cc)
tactus_build_options(determinism)
target_compile_definitions(determinism PRIVATE TACTUS_SOURCE_DIR="${Tactus_SOURCE_DIR}")
target_link_libraries(determinism PRIVATE ${tactus_fullest_target})
set_target_properties(determinism PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${Tactus_BINARY_DIR}/bin)

add_test(NAME Determinism.ASceneWithEveryFeatureHasItsPinnedHashes COMMAND determinism)
add_test(NAME Determinism.EveryStepOfThatSceneRunsTheSameFromASnapshot
         COMMAND determinism --headless --steps 240 --check-determinism)

foreach(library IN ITEMS core physics render scene runner headless)
  add_test(NAME Determinism.NoMathsOfTheSystemIsIn.${library} COMMAND Python3::Interpreter
    ${Tactus_SOURCE_DIR}/scripts/libm_symbols.py ${CMAKE_CXX_COMPILER} $<TARGET_FILE:tactus_${library}>)
endforeach()
