find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
gridfire_module(client USES gridfire_menus gridfire_io
                PRIVATELY nlohmann_json::nlohmann_json gridfire_store Threads::Threads)
gridfire_program(gridfire main.cpp gridfire_client CLI11::CLI11)
