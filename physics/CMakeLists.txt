find_package(Bullet REQUIRED)
find_library(BULLET_HACD_LIBRARY NAMES HACD REQUIRED)

tactus_library(physics)
target_link_libraries(tactus_physics PUBLIC Tactus::core
  PRIVATE ${BULLET_HACD_LIBRARY} ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})
target_include_directories(tactus_physics SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
