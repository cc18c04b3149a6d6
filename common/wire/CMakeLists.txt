find_package(cereal REQUIRED)
# Templates only, so there is nothing to compile.
add_library(gridfire_wire INTERFACE)
target_link_libraries(gridfire_wire INTERFACE gridfire_core cereal::cereal)
