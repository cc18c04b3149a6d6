gridfire_tests(system_tests USES gridfire_test_arena gridfire_test_transport)
target_sources(system_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests/support/staging/allocations.cpp)
