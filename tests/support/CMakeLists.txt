add_library(gridfire_test_process STATIC process.cpp)
target_link_libraries(gridfire_test_process PUBLIC gridfire_core)
target_compile_definitions(gridfire_test_process PRIVATE GRIDFIRE_PROGRAM_DIR="${PROJECT_BINARY_DIR}/bin")
