gridfire_tests(dial_tests USES gridfire_dial)
