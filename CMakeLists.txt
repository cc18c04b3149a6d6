cmake_minimum_required(VERSION 3.22)
project(gridfire VERSION 0.1.0 DESCRIPTION "A multiplayer top-down shooter" LANGUAGES CXX)

option(BUILD_TESTING "Build the tests and benchmarks" ON)
option(GRIDFIRE_CLIENT "Build the windowed client, which needs SFML" ON)
option(GRIDFIRE_FUZZ "Build the libFuzzer targets, which needs clang" OFF)
set(GRIDFIRE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(.cmake/compiler.cmake)
include(.cmake/modules.cmake)
include(.cmake/embed.cmake)
file(GLOB GRIDFIRE_THEME_PICTURES CONFIGURE_DEPENDS maps/tiles/*.png)

# Each folder below common, server and client is one module, and one target.
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} common/*/CMakeLists.txt server/*/CMakeLists.txt
     client/*/CMakeLists.txt)
list(TRANSFORM modules REPLACE /CMakeLists.txt "")
list(REMOVE_ITEM modules client/web)
if(EMSCRIPTEN)
  include(.cmake/web/page.cmake)
  return()
elseif(NOT GRIDFIRE_CLIENT)
  list(REMOVE_ITEM modules client/platform client/assets client/audio client/scene client/ui client/game
       client/local client/desktop)
endif()
foreach(module IN LISTS modules)
  add_subdirectory(${module})
endforeach()

include(.cmake/packaging.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
