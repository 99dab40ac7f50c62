# What only the other targets have. exchange_test.py needs all four builds, so ./dev check-all platforms runs it.
if(EMSCRIPTEN AND TACTUS_BUILD_DEMOS)
  add_executable(probe ../app/probe/main.cc)
  add_executable(own_loop own_loop.cc)
  foreach(page IN ITEMS probe own_loop)
    tactus_build_options(${page})
    target_link_libraries(${page} PRIVATE Tactus::tactus -O0 -sASSERTIONS=0)
    set_target_properties(${page} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${Tactus_BINARY_DIR}/tests/bin)
  endforeach()
  tactus_package(probe ASSETS ${Tactus_SOURCE_DIR}/tests/fuzz/seeds/gltf)

  add_test(NAME page COMMAND ${tactus_cache}/emscripten/bin/node --test ${CMAKE_CURRENT_SOURCE_DIR}/page_test.js)
  set_tests_properties(page PROPERTIES TIMEOUT 1800 RUN_SERIAL ON
    ENVIRONMENT "NODE_PATH=${tactus_cache}/playwright/node_modules;TACTUS_BUILDS=${Tactus_BINARY_DIR}/..")
elseif(TACTUS_TARGET STREQUAL "windows" AND TACTUS_BUILD_DEMOS)
  # By its path: CMake would run the target Python3::Interpreter under Wine too.
  add_test(NAME programs COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/windows_test.py ${Tactus_BINARY_DIR})
  set_tests_properties(programs PROPERTIES TIMEOUT 900)
endif()

# So that lint sees the files that this system does not build. Those of Windows need its headers: see scripts/lint.py.
if(TACTUS_LINT_OTHER_SYSTEMS)
  set(app ${Tactus_SOURCE_DIR}/app/src)
  add_library(web_files OBJECT ${app}/platform/web.cc ${app}/hosts/page/page_host.cc ${app}/hosts/page/page_loop.cc
    ${Tactus_SOURCE_DIR}/net/src/transport/no_enet.cc ${Tactus_SOURCE_DIR}/audio/src/output/no_tape.cc own_loop.cc)
  add_library(macos_files OBJECT ${app}/platform/macos.cc)
  foreach(files IN ITEMS web_files macos_files)
    tactus_build_options(${files})
    target_link_libraries(${files} PRIVATE Tactus::tactus)
  endforeach()
endif()
