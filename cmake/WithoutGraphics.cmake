# Says that only simulation is on offer, and why, and refuses any target of the project that asks for more.
# Both the build and the installed package read this.
include_guard(GLOBAL)

function(tactus_go_without_graphics reason)
  if(NOT Tactus_FIND_QUIETLY)
    message(STATUS "Tactus has no graphics here, so programs can link Tactus::headless but not Tactus::tactus. ${reason}")
  endif()
  set_property(GLOBAL PROPERTY TACTUS_WHY_NO_GRAPHICS "${reason}")
  # Once every target exists. CMake's own error would say only that Tactus::tactus was not found.
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL tactus_refuse_graphics "${CMAKE_SOURCE_DIR}")
endfunction()

function(tactus_refuse_graphics folder)
  get_property(reason GLOBAL PROPERTY TACTUS_WHY_NO_GRAPHICS)
  get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(own TARGET ${target} PROPERTY LINK_LIBRARIES)
    get_property(passed_on TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    if(";${own};${passed_on};" MATCHES "[;:](Tactus::(tactus|app))[;>]")
      message(FATAL_ERROR "\"${target}\" links ${CMAKE_MATCH_1}, which needs graphics. "
        "A program that only simulates can link Tactus::headless instead.\n${reason}")
    endif()
  endforeach()
  get_property(children DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    tactus_refuse_graphics("${child}")
  endforeach()
endfunction()
