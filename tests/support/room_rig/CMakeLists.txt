add_library(gridfire_test_room STATIC room_rig.cpp)
target_link_libraries(gridfire_test_room PUBLIC gridfire_room gridfire_test_transport PRIVATE gridfire_content
                                                                                              gridfire_test_drawing)
