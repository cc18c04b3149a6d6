# A sanitized build by clang runs each fuzzer on two inputs, which shows that it still gets past its set-up.
if(NOT GRIDFIRE_FUZZ AND NOT (GRIDFIRE_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL Clang))
  return()
endif()

# Each NAME.cpp here becomes the libFuzzer program fuzz_NAME, and may use any module that needs no window.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_custom_target(fuzzers)
file(TOUCH ${CMAKE_CURRENT_BINARY_DIR}/empty)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  # It links the modules whose headers it includes.
  file(STRINGS ${source} libraries REGEX "^#include \"(common|server|client|tests/support)/[a-z]+/")
  list(TRANSFORM libraries REPLACE "^#include \"tests/support/([a-z]+)/.*" "gridfire_test_\\1")
  list(TRANSFORM libraries REPLACE "^#include \"[a-z]+/([a-z]+)/.*" "gridfire_\\1")
  gridfire_program(fuzz_${name} ${source} ${libraries})
  target_compile_definitions(fuzz_${name} PRIVATE GRIDFIRE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})
  add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${CMAKE_CURRENT_BINARY_DIR}/empty ${source})
endforeach()
