add_library(gridfire_test_process STATIC scratch_folder.cpp $<$<PLATFORM_ID:Linux>:process.cpp>)
target_link_libraries(gridfire_test_process PUBLIC gridfire_core)
target_compile_definitions(gridfire_test_process PRIVATE GRIDFIRE_PROGRAM_DIR="${PROJECT_BINARY_DIR}/bin")
set_target_properties(gridfire_test_process PROPERTIES UNITY_BUILD OFF)
