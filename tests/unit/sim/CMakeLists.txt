gridfire_tests(sim_tests USES gridfire_sim gridfire_content gridfire_test_drawing gridfire_test_crowd)
target_sources(sim_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests/support/staging/allocations.cpp)
