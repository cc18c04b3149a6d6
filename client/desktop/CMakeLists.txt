find_package(CLI11 REQUIRED)
gridfire_module(desktop USES gridfire_game gridfire_runtime gridfire_dial PRIVATELY gridfire_store)
gridfire_program(gridfire main.cpp gridfire_desktop CLI11::CLI11)
