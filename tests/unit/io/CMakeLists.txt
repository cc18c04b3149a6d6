gridfire_tests(io_tests USES gridfire_io gridfire_test_process)
if(GRIDFIRE_PORTABLE)
  target_compile_definitions(io_tests PRIVATE GRIDFIRE_PORTABLE)
endif()
