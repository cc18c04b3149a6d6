gridfire_tests(pilot_tests USES gridfire_host gridfire_map_choice gridfire_map_library gridfire_rules_file
                                gridfire_test_drawing)
