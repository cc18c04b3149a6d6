if(NOT GRIDFIRE_CLIENT)
  return()
endif()
gridfire_tests(platform_tests USES gridfire_platform gridfire_desktop_libraries)
