gridfire_tests(core_tests USES gridfire_core)
