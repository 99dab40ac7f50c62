# Run as a script: copies what has changed in the folder FROM to the folder TO. They are the same in a build in the source
# folder.
file(REAL_PATH "${FROM}" from)
file(REAL_PATH "${TO}" to)
if(from STREQUAL to)
  return()
endif()
# By content and not as links, which would point nowhere on another machine.
file(GLOB_RECURSE names RELATIVE "${from}" FOLLOW_SYMLINKS "${from}/*")
foreach(name IN LISTS names)
  cmake_path(GET name PARENT_PATH folder)
  file(MAKE_DIRECTORY "${TO}/${folder}")
  file(COPY_FILE "${from}/${name}" "${TO}/${name}" ONLY_IF_DIFFERENT)
endforeach()
