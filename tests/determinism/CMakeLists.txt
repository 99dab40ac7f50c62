add_executable(determinism main.cc)
tactus_build_options(determinism)
target_compile_definitions(determinism PRIVATE TACTUS_SOURCE_DIR="${Tactus_SOURCE_DIR}")
# Elsewhere it only simulates, which keeps the build that CI makes for node short.
if(CMAKE_CROSSCOMPILING)
  target_link_libraries(determinism PRIVATE Tactus::headless)
else()
  target_link_libraries(determinism PRIVATE ${tactus_fullest_target})
endif()
set_target_properties(determinism PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${Tactus_BINARY_DIR}/bin)

add_test(NAME Determinism.ASceneWithEveryFeatureHasItsPinnedHashes COMMAND determinism)
add_test(NAME Determinism.EveryStepOfThatSceneRunsTheSameFromASnapshot
         COMMAND determinism --headless --steps 240 --check-determinism)

if(CMAKE_CROSSCOMPILING OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()
foreach(library IN ITEMS core physics render scene runner headless)
  add_test(NAME Determinism.NoMathsOfTheSystemIsIn.${library} COMMAND Python3::Interpreter
    ${Tactus_SOURCE_DIR}/scripts/libm_symbols.py ${CMAKE_CXX_COMPILER} $<TARGET_FILE:tactus_${library}>)
endforeach()
