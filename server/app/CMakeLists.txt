find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
gridfire_module(server_app USES gridfire_runtime gridfire_dial PRIVATELY CLI11::CLI11 nlohmann_json::nlohmann_json gridfire_store)
gridfire_program(gridfire-server main.cpp gridfire_server_app)
