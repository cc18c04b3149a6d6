gridfire_tests(pilot_tests USES gridfire_room gridfire_content
                                gridfire_test_drawing)
