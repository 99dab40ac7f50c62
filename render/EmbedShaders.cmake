# Run as a script: writes every shader in FOLDER to the header OUT, as a string with the file's name.
file(GLOB shaders ${FOLDER}/*.glsl)
set(header "#pragma once\n\nnamespace tactus::glsl {\n")
foreach(shader IN LISTS shaders)
  get_filename_component(name ${shader} NAME_WE)
  file(READ ${shader} text)
  string(APPEND header "inline constexpr const char* ${name} = R\"glsl(${text})glsl\";\n")
endforeach()
file(WRITE ${OUT} "${header}}\n")
