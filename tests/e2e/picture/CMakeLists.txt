if(NOT GRIDFIRE_CLIENT)
  return()
endif()
gridfire_tests(picture_tests USES gridfire_test_staging gridfire_hud LABELS e2e window)
