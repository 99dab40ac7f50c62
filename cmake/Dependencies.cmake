# Finds the system's libraries and names each TactusDep::<name>. Both the build and the installed package read this.
# Afterwards TACTUS_MISSING_MESSAGE is empty, or says what to install. TACTUS_NO_GRAPHICS_MESSAGE does the same for
# the libraries that only windows and drawing need.

set(tactus_missing_names "")
set(tactus_missing_packages "")

macro(tactus_note_missing name debian)
  list(APPEND tactus_missing_names ${name})
  list(APPEND tactus_missing_packages ${debian})
endmacro()

# Words what has been noted since the last time.
macro(tactus_describe_missing variable)
  set(${variable} "")
  if(tactus_missing_names)
    list(JOIN tactus_missing_names ", " tactus_missing_names)
    list(JOIN tactus_missing_packages " " tactus_missing_packages)
    set(${variable}
      "Tactus cannot find ${tactus_missing_names}. On Debian or Ubuntu:\n  sudo apt install ${tactus_missing_packages}\n")
  endif()
  set(tactus_missing_names "")
  set(tactus_missing_packages "")
endmacro()

# Finds a library by its files, which works the same whether or not a distribution ships a CMake package for it.
# One that is BUILD_ONLY leaves no trace in our libraries, so an installed copy does without it. Link such a one as
# $<BUILD_INTERFACE:...>.
function(tactus_find name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "BUILD_ONLY" "DEBIAN" "HEADERS;SUFFIXES;LIBRARIES;LINKS")
  if(TARGET TactusDep::${name} OR (arg_BUILD_ONLY AND tactus_is_installed))
    return()
  endif()
  set(folders "")
  set(libraries "")
  foreach(header IN LISTS arg_HEADERS)
    string(MAKE_C_IDENTIFIER "TACTUS_DIR_OF_${header}" variable)
    find_path(${variable} ${header} PATH_SUFFIXES ${arg_SUFFIXES})
    mark_as_advanced(${variable})
    list(APPEND folders "${${variable}}")
  endforeach()
  foreach(library IN LISTS arg_LIBRARIES)
    find_library(TACTUS_LIBRARY_${library} ${library})
    mark_as_advanced(TACTUS_LIBRARY_${library})
    list(APPEND libraries "${TACTUS_LIBRARY_${library}}")
  endforeach()
  if("${folders};${libraries}" MATCHES "-NOTFOUND")
    tactus_note_missing(${name} ${arg_DEBIAN})
    return(PROPAGATE tactus_missing_names tactus_missing_packages)
  endif()
  if(NOT arg_BUILD_ONLY)
    set_property(GLOBAL APPEND PROPERTY TACTUS_DEBIAN_PACKAGES ${arg_DEBIAN})
  endif()
  add_library(TactusDep::${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(TactusDep::${name} INTERFACE ${folders})
  target_link_libraries(TactusDep::${name} INTERFACE ${libraries} ${arg_LINKS})
endfunction()

find_package(Threads REQUIRED)

tactus_find(glm DEBIAN libglm-dev HEADERS glm/vec3.hpp)
tactus_find(bullet DEBIAN libbullet-dev HEADERS btBulletDynamicsCommon.h SUFFIXES bullet
  LIBRARIES BulletDynamics BulletCollision LinearMath)
tactus_find(stb DEBIAN libstb-dev HEADERS stb_image.h SUFFIXES stb LIBRARIES stb)
tactus_find(zstd DEBIAN libzstd-dev HEADERS zstd.h LIBRARIES zstd)
tactus_find(enet DEBIAN libenet-dev HEADERS enet/enet.h LIBRARIES enet)
tactus_find(sodium DEBIAN libsodium-dev HEADERS sodium.h LIBRARIES sodium)
tactus_find(xxhash BUILD_ONLY DEBIAN libxxhash-dev HEADERS xxhash.h)
tactus_find(json BUILD_ONLY DEBIAN nlohmann-json3-dev HEADERS nlohmann/json.hpp)
tactus_find(cli11 BUILD_ONLY DEBIAN libcli11-dev HEADERS CLI/CLI.hpp)
tactus_describe_missing(TACTUS_MISSING_MESSAGE)

tactus_find(glfw DEBIAN libglfw3-dev HEADERS GLFW/glfw3.h LIBRARIES glfw)
# Debian's Dear ImGui is a static library that leaves its font code to stb and loads OpenGL with dlopen.
tactus_find(imgui DEBIAN libimgui-dev HEADERS imgui.h imgui_impl_opengl3.h SUFFIXES imgui imgui/backends
  LIBRARIES imgui LINKS TactusDep::stb TactusDep::glfw ${CMAKE_DL_LIBS})
tactus_find(egl BUILD_ONLY DEBIAN libegl1-mesa-dev HEADERS EGL/egl.h)
if(NOT tactus_is_installed)
  find_program(TACTUS_GLAD glad HINTS /usr/bin)
  if(NOT TACTUS_GLAD)
    tactus_note_missing(glad python3-glad)
  endif()
endif()
tactus_describe_missing(TACTUS_NO_GRAPHICS_MESSAGE)
