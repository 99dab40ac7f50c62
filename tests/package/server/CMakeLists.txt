# A project outside Tactus, as a user would write it. The variables choose how it gets Tactus and what it links.
cmake_minimum_required(VERSION 3.25)
project(Server CXX)

set(REQUEST 0.1 CACHE STRING "What find_package asks for")
set(LINK Tactus::headless CACHE STRING "What the program links")
if(CHECKOUT)
  add_subdirectory(${CHECKOUT} tactus)
else()
  find_package(Tactus ${REQUEST} REQUIRED)
endif()

add_executable(server main.cc)
target_link_libraries(server PRIVATE ${LINK})
