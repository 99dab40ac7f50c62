# Meshes, images, materials and the rest of the public API, with no OpenGL.
tactus_library(render EXCEPT gpu)
target_link_libraries(tactus_render PUBLIC Tactus::core PRIVATE TactusDep::freetype TactusDep::webp)
# So that a program that reads no font links none of FreeType.
set_source_files_properties(src/assets/font_files.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# stb is compiled in, with our allocation limit. Its PNG writer shifts signed numbers as if they were unsigned.
target_sources(tactus_render PRIVATE src/assets/stb.c)
set_source_files_properties(src/assets/stb.c PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "-fwrapv;-fno-sanitize=undefined")
target_include_directories(tactus_render SYSTEM PRIVATE $<TARGET_PROPERTY:TactusDep::stb,INTERFACE_INCLUDE_DIRECTORIES>)

if(NOT tactus_has_graphics)
  return()
endif()

# The renderer, which only the hosts use.
if(TARGET TactusDep::egl)
  tactus_library(gpu GRAPHICS gpu)
  # Only EGL's headers: it is opened at run time.
  target_include_directories(tactus_gpu SYSTEM PRIVATE $<TARGET_PROPERTY:TactusDep::egl,INTERFACE_INCLUDE_DIRECTORIES>)
else()
  tactus_library(gpu GRAPHICS gpu WITHOUT gpu/egl_context.cc)
endif()
target_link_libraries(tactus_gpu PUBLIC Tactus::render PRIVATE ${CMAKE_DL_LIBS})

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)

# With --mx the GL functions live in a struct, one for each context, and not in globals.
add_custom_command(
  OUTPUT ${generated}/src/gl.c ${generated}/include/glad/gl.h
  COMMAND ${TACTUS_GLAD} --quiet --reproducible --out-path ${generated} --api gl:core=3.3,gles2=3.0 --merge
          --extensions GL_KHR_debug,GL_EXT_texture_filter_anisotropic c --mx
  COMMENT "Generating the OpenGL loader"
  VERBATIM)

# Each shaders/NAME.glsl becomes the string tactus::glsl::NAME.
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)
add_custom_command(
  OUTPUT ${generated}/include/tactus_glsl.h
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/shaders -DOUT=${generated}/include/tactus_glsl.h
          -P ${CMAKE_CURRENT_SOURCE_DIR}/EmbedShaders.cmake
  DEPENDS ${shaders} EmbedShaders.cmake
  COMMENT "Embedding the shaders"
  VERBATIM)

# Lint needs the generated headers, and nothing compiled.
add_custom_target(tactus_render_headers DEPENDS ${generated}/include/glad/gl.h ${generated}/include/tactus_glsl.h)
add_dependencies(tactus_gpu tactus_render_headers)

target_sources(tactus_gpu PRIVATE ${generated}/src/gl.c)
set_source_files_properties(${generated}/src/gl.c PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(tactus_gpu SYSTEM PRIVATE ${generated}/include)
# Renamed, so that an app may link a glad of its own.
target_compile_definitions(tactus_gpu PRIVATE
  gladLoadGLContext=tactus_glad_load gladLoadGLContextUserPtr=tactus_glad_load_with
  gladLoadGLES2Context=tactus_glad_load_es gladLoadGLES2ContextUserPtr=tactus_glad_load_es_with)
