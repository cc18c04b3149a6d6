find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
add_subdirectory(core)
gridfire_module(hub EXCEPT core/*.cpp USES gridfire_hub_core gridfire_runtime
                PRIVATELY CLI11::CLI11 nlohmann_json::nlohmann_json gridfire_store)
gridfire_program(gridfire-hub main.cpp gridfire_hub)
