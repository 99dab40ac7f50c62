# The libraries that read sounds, fonts, images and meshes, each with only the parts that Tactus calls.
set(written ${CMAKE_BINARY_DIR}/written)

find_source(ogg libogg)
file(WRITE ${written}/ogg/config_types.h "#include <stdint.h>\n")
foreach(type IN ITEMS int16 uint16 int32 uint32 int64 uint64)
  file(APPEND ${written}/ogg/config_types.h "typedef ${type}_t ogg_${type}_t;\n")
endforeach()
find_source(vorbis libvorbis)
set(xiph_headers ${written} ${ogg}/include ${vorbis}/include)

# One library, with Ogg and Vorbis in it. Its one switch for those also demands FLAC and Opus, so that is on only in
# the files of Ogg and Vorbis.
find_source(sndfile libsndfile)
file(WRITE ${written}/sndfile/config.h "")
set(sndfile_has BYTESWAP_H DECL_S_IRGRP FSYNC GMTIME_R)
if(WIN32)
  set(sndfile_has IO_H GMTIME)
endif()
list(APPEND sndfile_has UNISTD_H STDINT_H INTTYPES_H STDBOOL_H SYS_TYPES_H SYS_TIME_H SSIZE_T LRINT LRINTF GETTIMEOFDAY)
list(TRANSFORM sndfile_has PREPEND HAVE_)
library(sndfile FILES ${sndfile}/src/*.c ${ogg}/src/*.c ${vorbis}/lib/*.c
  EXCEPT "/test_" "_test\\.c" "/(new|tone|psytune|barkmel|misc)\\.c"
  INCLUDES ${written}/sndfile ${sndfile}/include ${sndfile}/src ${xiph_headers} ${vorbis}/lib
  DEFINES ${sndfile_has} CPU_IS_LITTLE_ENDIAN CPU_IS_BIG_ENDIAN=0 CPU_CLIPS_POSITIVE=0 CPU_CLIPS_NEGATIVE=0 COMPILER_IS_GCC
    OS_IS_WIN32=$<BOOL:${WIN32}> USE_WINDOWS_API=$<BOOL:${WIN32}> PACKAGE_NAME="libsndfile" PACKAGE_VERSION="1.2"
    _FILE_OFFSET_BITS=64)
set_property(SOURCE ${sndfile}/src/ogg.c ${sndfile}/src/ogg_vorbis.c ${sndfile}/src/ogg_vcomment.c
  PROPERTY COMPILE_DEFINITIONS HAVE_EXTERNAL_XIPH_LIBS)
install(FILES ${sndfile}/include/sndfile.h TYPE INCLUDE)

# TrueType and OpenType outlines.
find_source(freetype freetype)
file(WRITE ${written}/font_modules.h
  "FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)\nFT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)\n"
  "FT_USE_MODULE(FT_Module_Class, psaux_module_class)\nFT_USE_MODULE(FT_Module_Class, psnames_module_class)\n"
  "FT_USE_MODULE(FT_Module_Class, sfnt_module_class)\nFT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)\n")
set(font_parts base/ftbase base/ftinit base/ftsystem base/ftdebug base/ftbitmap base/ftmm gzip/ftgzip truetype/truetype
  cff/cff psaux/psaux psnames/psnames sfnt/sfnt smooth/smooth)
list(TRANSFORM font_parts REPLACE "(.+)" "${freetype}/src/\\1.c")
library(freetype FILES ${font_parts} INCLUDES ${freetype}/include ${written}
  DEFINES FT2_BUILD_LIBRARY FT_CONFIG_MODULES_H="font_modules.h")
install(DIRECTORY ${freetype}/include/ DESTINATION include/freetype2)

find_source(webp libwebp)
library(webp FILES ${webp}/src/dec/*.c ${webp}/src/dsp/*.c ${webp}/src/utils/*.c
  EXCEPT "/(enc|cost|ssim)[^/]*$" "_enc[^/]*$" "mips|msa|neon" INCLUDES ${webp})
install(FILES ${webp}/src/webp/decode.h ${webp}/src/webp/types.h DESTINATION include/webp)

find_source(meshoptimizer meshoptimizer)
library(meshoptimizer FILES ${meshoptimizer}/src/*codec.cpp ${meshoptimizer}/src/vertexfilter.cpp)
install(FILES ${meshoptimizer}/src/meshoptimizer.h TYPE INCLUDE)

find_source(draco draco)
foreach(feature IN ITEMS MESH_COMPRESSION NORMAL_ENCODING STANDARD_EDGEBREAKER BACKWARDS_COMPATIBILITY)
  string(APPEND draco_features "#define DRACO_${feature}_SUPPORTED\n")
endforeach()
file(WRITE ${written}/draco/draco_features.h "${draco_features}")
set(draco_parts attributes compression core mesh metadata point_cloud)
list(TRANSFORM draco_parts REPLACE "(.+)" "${draco}/src/draco/\\1/*.cc")
library(draco FILES ${draco_parts} INCLUDES ${draco}/src ${written}
  EXCEPT "_test" "encod(e|er|ing|er_impl|er_factory|ers_controller)\\.cc" "kd_tree" "points_" "builder")
# Its files are small and its headers large.
set_target_properties(draco PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 32)
install(DIRECTORY ${draco}/src/draco ${written}/draco TYPE INCLUDE FILES_MATCHING PATTERN *.h)

foreach(name IN ITEMS sndfile freetype webp meshoptimizer draco)
  target_compile_options(${name} PRIVATE -Os)
endforeach()
