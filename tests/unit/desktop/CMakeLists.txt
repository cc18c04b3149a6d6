if(NOT GRIDFIRE_CLIENT)
  return()
endif()
gridfire_tests(desktop_tests USES gridfire_desktop gridfire_test_process)
