gridfire_tests(pilot_tests USES gridfire_host gridfire_content
                                gridfire_test_drawing)
