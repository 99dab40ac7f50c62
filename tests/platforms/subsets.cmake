# qemu is about 25 times slower, so there the tests of core, scene and glTF all run, and of the rest those that bear on
# bits and on files.
if(TACTUS_TARGET STREQUAL "arm")
  set(physics_test_filter --gtest_filter=Decomposition.GivesThePinned*:Epa.*:HullSupport.*:Shape.*:Hull.*:Hash.*:NamedState.*:Body.*:Query.*:Hinge.*)
  set(physics_cases_test_filter --gtest_filter=Blows.*:Bounces.*)
  set(runner_test_filter --gtest_filter=Saves.*:Recordings.*:Format1.*:Scheduler.*:KnownAnswers.*)
  set(net_test_filter --gtest_filter=Addresses.*:Admission.*)
endif()
