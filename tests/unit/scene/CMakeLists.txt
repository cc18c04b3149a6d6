if(NOT GRIDFIRE_CLIENT)
  return()
endif()
gridfire_tests(scene_tests USES gridfire_test_staging gridfire_mapfile)
