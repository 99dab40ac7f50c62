find_package(GTest)
if(NOT GTest_FOUND)
  message(FATAL_ERROR "The tests need GoogleTest: install libgtest-dev, or configure with -DTACTUS_BUILD_TESTS=OFF.")
endif()
include(GoogleTest)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

# Makes <name>_tests from the sources in the calling folder, linked to the given libraries.
function(tactus_tests name)
  set(target ${name}_tests)
  file(GLOB sources CONFIGURE_DEPENDS *.cc)
  add_executable(${target} ${sources})
  tactus_build_options(${target})
  # Tests spend their time in the libraries, and optimising their own code would double the build.
  target_compile_options(${target} PRIVATE -O0)
  target_compile_definitions(${target} PRIVATE TACTUS_SOURCE_DIR="${Tactus_SOURCE_DIR}")
  target_link_libraries(${target} PRIVATE ${ARGN} GTest::gtest_main)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${Tactus_BINARY_DIR}/tests/bin)
  if(CMAKE_CROSSCOMPILING)
    # One test a program, since an emulator is slow to start. GTEST_FILTER picks from it.
    add_test(NAME ${name} COMMAND ${target} --gtest_brief=1 ${${name}_test_filter})
    set_tests_properties(${name} PROPERTIES TIMEOUT 1800)
    # Optimising a whole program of WebAssembly takes longer than its tests do.
    target_link_libraries(${target} PRIVATE $<$<BOOL:${EMSCRIPTEN}>:-O0 -sASSERTIONS=0>)
    return()
  endif()
  # While it tracks the thread-local storage of loaded libraries, g++ 12's LeakSanitizer now and then crashes at the
  # exit of a program that has used OpenGL. Without that it still finds leaks.
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES TIMEOUT 600 ENVIRONMENT ASAN_OPTIONS=intercept_tls_get_addr=0)
endfunction()

# Runs some of <name>_tests again, as Bullet.*, with that engine and the tolerances that `or_bullet` gives it.
function(tactus_tests_on_bullet name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "ONLY;BUT")
  list(JOIN arg_ONLY ":" only)
  list(JOIN arg_BUT ":" but)
  if(CMAKE_CROSSCOMPILING)
    if(NOT ${name}_test_filter)
      add_test(NAME Bullet.${name} COMMAND ${name}_tests --gtest_brief=1 --gtest_filter=${only}-${but})
      set_tests_properties(Bullet.${name} PROPERTIES TIMEOUT 1800 ENVIRONMENT TACTUS_TEST_BULLET=1)
    endif()
    return()
  endif()
  gtest_discover_tests(${name}_tests TEST_PREFIX Bullet. TEST_FILTER ${only}-${but} DISCOVERY_MODE PRE_TEST
    DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600 ENVIRONMENT TACTUS_TEST_BULLET=1)
endfunction()

# Makes <name>_tests that run the demos and the determinism scene, if the demos are built.
function(tactus_tests_of_demos name)
  if(NOT TACTUS_BUILD_DEMOS)
    return()
  endif()
  tactus_tests(${name} Tactus::runner TactusDep::json)
  add_dependencies(${name}_tests demos determinism)
  target_compile_definitions(${name}_tests PRIVATE DEMO_FOLDER="$<TARGET_FILE_DIR:bounce>")
endfunction()

# The simulation's tests run on every system. The rest start processes, X servers and EGL as Linux does.
set(folders core physics gltf scene game runner net determinism)
if(CMAKE_CROSSCOMPILING)
  list(APPEND folders platforms)
  include(platforms/subsets.cmake)
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  list(APPEND folders audio memory package scripts fuzz platforms)
  if(tactus_has_graphics)
    list(APPEND folders render app demos save compat docs)
  endif()
endif()
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()

if(TACTUS_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
