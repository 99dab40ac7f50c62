# Both the build and the installed package read this.
include_guard(GLOBAL)

# tactus_package(TARGET [ASSETS FOLDER] [LICENCES FILE...])
#
# Puts FOLDER where tactus::asset_path looks: beside the program, or into the page. Building the target `ship`, or
# `ship_TARGET`, then makes the folder ship/TARGET in the build folder, which runs where nothing is installed.
function(tactus_package target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "ASSETS" "LICENCES")
  if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "The form is tactus_package(TARGET [ASSETS FOLDER] [LICENCES FILE...])")
  endif()
  set(own_licences "")
  foreach(file IN LISTS arg_LICENCES)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    if(NOT EXISTS "${file}")
      message(FATAL_ERROR "tactus_package(${target}): there is no licence file ${file}")
    endif()
    list(APPEND own_licences "${file}")
  endforeach()

  if(DEFINED arg_ASSETS)
    cmake_path(ABSOLUTE_PATH arg_ASSETS NORMALIZE)
    if(NOT IS_DIRECTORY "${arg_ASSETS}")
      message(FATAL_ERROR "tactus_package(${target}): there is no folder of assets ${arg_ASSETS}")
    endif()
    file(GLOB_RECURSE assets CONFIGURE_DEPENDS "${arg_ASSETS}/*")
    if(NOT EMSCRIPTEN)
      add_custom_target(${target}_assets VERBATIM
        COMMAND ${CMAKE_COMMAND} -DFROM=${arg_ASSETS} -DTO=$<TARGET_FILE_DIR:${target}>/assets
                -DLIST=${CMAKE_CURRENT_BINARY_DIR}/${target}_assets.txt -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CopyAssets.cmake)
      add_dependencies(${target} ${target}_assets)
    elseif(assets)
      string(REPLACE @ @@ folder "${arg_ASSETS}")
      target_link_options(${target} PRIVATE "--preload-file=${folder}@/program/assets")
      # Under node they would be looked for in the working directory.
      file(CONFIGURE OUTPUT beside.js CONTENT
        "if (typeof __dirname == 'string') var Module = {locateFile: (name) => __dirname + '/' + name};\n")
      target_link_options(${target} PRIVATE "--extern-pre-js=${CMAKE_CURRENT_BINARY_DIR}/beside.js")
      # The list changes when a file is removed.
      file(CONFIGURE OUTPUT ${target}_assets.txt CONTENT "@assets@" @ONLY)
      set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${assets} ${CMAKE_CURRENT_BINARY_DIR}/${target}_assets.txt)
    endif()
  endif()

  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # The old kind of search path, which holds for the libraries' own libraries too.
    set_property(TARGET ${target} APPEND PROPERTY BUILD_RPATH "$ORIGIN/lib")
    target_link_options(${target} PRIVATE LINKER:--disable-new-dtags)
  endif()
  get_property(library_licences GLOBAL PROPERTY TACTUS_LICENCES_FOLDER)
  get_property(library_folders GLOBAL PROPERTY TACTUS_LIBRARY_FOLDERS)
  list(REMOVE_DUPLICATES library_folders)
  add_custom_target(ship_${target} DEPENDS ${target} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${target}> -DOUT=${CMAKE_BINARY_DIR}/ship/${target}
            -DSYSTEM=${CMAKE_SYSTEM_NAME} -DASSETS=${arg_ASSETS} "-DLICENCES=${own_licences}"
            -DLIBRARY_LICENCES=${library_licences} "-DLIBRARY_FOLDERS=${library_folders}" -DCMAKE_OBJDUMP=${CMAKE_OBJDUMP}
            -DSTRIP=$<$<CONFIG:Release,MinSizeRel>:${CMAKE_STRIP}> -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Ship.cmake)
  if(NOT TARGET ship)
    add_custom_target(ship)
  endif()
  add_dependencies(ship ship_${target})
endfunction()
