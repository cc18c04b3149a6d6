find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# gridfire_tests(NAME [USES library...] [LABELS label...])
# Makes the program NAME from the sources in the calling folder, and one CTest test of it.
# The label e2e marks a suite that runs real processes, and window one that opens windows: those take turns.
# Files named linux_*.cpp are left out of a build for Windows.
function(gridfire_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LABELS")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "/linux_[a-z_]+\\.cpp$")
  endif()
  add_executable(${name} ${sources})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_link_libraries(${name} PRIVATE ${arg_USES} GTest::gmock_main rapidcheck gridfire_resources)
  # Test bodies take far longer to optimise than to run.
  target_compile_options(${name} PRIVATE -O0)
  target_compile_definitions(${name} PRIVATE GRIDFIRE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  if(GRIDFIRE_PORTABLE)
    target_compile_definitions(${name} PRIVATE GRIDFIRE_PORTABLE)
  endif()
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES LABELS "${arg_LABELS}" TIMEOUT 300 ENVIRONMENT "RC_PARAMS=seed=1")
  if(window IN_LIST arg_LABELS)
    set_tests_properties(${name} PROPERTIES RESOURCE_LOCK keyboard_focus)
  endif()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt */*/CMakeLists.txt)
list(TRANSFORM suites REPLACE /CMakeLists.txt "")
if(WIN32)
  # These start processes and displays by Linux's calls. tests/browser/windows.js plays the programs for Windows instead.
  list(FILTER suites EXCLUDE REGEX "^(e2e/.*|bench|unit/scene|support/(staging|faulty_disk))$")
endif()
foreach(suite IN LISTS suites)
  add_subdirectory(${suite})
endforeach()
