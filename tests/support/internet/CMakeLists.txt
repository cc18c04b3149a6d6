file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(gridfire_test_internet STATIC ${sources})
target_link_libraries(gridfire_test_internet PUBLIC gridfire_hub_core gridfire_test_arena gridfire_test_transport)
