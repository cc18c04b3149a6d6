find_package(CLI11 REQUIRED)
gridfire_module(desktop USES gridfire_local gridfire_runtime gridfire_dial)
gridfire_program(gridfire main.cpp gridfire_desktop CLI11::CLI11)
