find_package(PkgConfig REQUIRED)

add_custom_target(programs)
add_custom_target(benchmarks)

# gridfire_module(NAME [USES library...] [PRIVATELY library...])
# Makes the library gridfire_NAME from the sources in the calling folder. Files named *main.cpp belong to programs.
function(gridfire_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;PRIVATELY")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
  add_library(gridfire_${name} STATIC ${sources})
  target_include_directories(gridfire_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(gridfire_${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATELY})
endfunction()

# gridfire_program(NAME SOURCE library...)
function(gridfire_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${ARGN})
  add_dependencies(programs ${name})
endfunction()
