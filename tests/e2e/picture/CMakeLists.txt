if(NOT GRIDFIRE_CLIENT)
  return()
endif()
gridfire_tests(picture_tests USES gridfire_test_staging LABELS e2e window)
