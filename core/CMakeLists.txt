if(WIN32)
  tactus_library(core FOR_SYSTEM system/windows.cc)
  # As deep a stack as Linux gives.
  target_link_options(tactus_core INTERFACE $<$<BOOL:${MINGW}>:-Wl,--stack,8388608>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
    target_link_options(tactus_core INTERFACE LINKER:--wrap=mbrtowc,--undefined=__wrap_mbrtowc)
  endif()
else()
  tactus_library(core FOR_SYSTEM system/posix.cc)
endif()
if(EMSCRIPTEN)
  target_link_options(tactus_core INTERFACE -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB -sEXIT_RUNTIME -sENVIRONMENT=web,node
    -sFORCE_FILESYSTEM -lnodefs.js -sMINIFY_HTML=0 $<$<CONFIG:Release>:-Oz>)
  tactus_link_file(tactus_core --js-library src/system/web.js "")
else()
  target_link_libraries(tactus_core PRIVATE Threads::Threads)
endif()
target_link_libraries(tactus_core PUBLIC TactusDep::glm PRIVATE $<BUILD_INTERFACE:TactusDep::xxhash>)
# Fused multiply-adds round differently, and compilers fuse in different places. Apps need this as much as we do.
target_compile_options(tactus_core PUBLIC -ffp-contract=off)
tactus_for_web(-Oz tagged/*.cc system/*.cc checks.cc decimal.cc field_names.cc file*.cc lo*.cc state_text.cc text.cc)

# These keep their bits even inside a project that builds everything with -ffast-math.
set_source_files_properties(src/elementary/powers.cc src/elementary/trigonometry.cc PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "-fno-fast-math;-fno-math-errno;-ffp-contract=off")
