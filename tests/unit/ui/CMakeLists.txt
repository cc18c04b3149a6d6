if(NOT GRIDFIRE_CLIENT)
  return()
endif()
gridfire_tests(ui_tests USES gridfire_game gridfire_test_process)
