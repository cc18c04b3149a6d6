find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(x11 REQUIRED IMPORTED_TARGET x11)
gridfire_module(client USES gridfire_ui gridfire_scene gridfire_io
                PRIVATELY nlohmann_json::nlohmann_json gridfire_toml Threads::Threads PkgConfig::x11)
gridfire_program(gridfire main.cpp gridfire_client CLI11::CLI11)
set_source_files_properties(display_guard.cpp pointer_grab.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
