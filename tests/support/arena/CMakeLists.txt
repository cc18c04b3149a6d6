file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(gridfire_test_arena STATIC ${sources})
target_link_libraries(gridfire_test_arena PUBLIC gridfire_host gridfire_swarm gridfire_mapfile gridfire_rules_file)
