find_package(CLI11 REQUIRED)
gridfire_module(server_app USES gridfire_runtime PRIVATELY CLI11::CLI11 gridfire_store)
gridfire_program(gridfire-server main.cpp gridfire_server_app)
