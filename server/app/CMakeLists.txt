gridfire_module(map_choice FILES map_choice.cpp USES gridfire_rules)
gridfire_module(map_library FILES map_library.cpp map_watch.cpp USES gridfire_mapfile PRIVATELY gridfire_io)
file(GLOB shipped_maps CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/maps/*.csv)
list(FILTER shipped_maps EXCLUDE REGEX "/template\\.csv$")
gridfire_embed(gridfire_map_library shipped_maps ${shipped_maps})

find_package(nlohmann_json REQUIRED)
gridfire_module(map_commands FILES map_commands.cpp USES gridfire_map_library
                PRIVATELY gridfire_io gridfire_protocol nlohmann_json::nlohmann_json)
gridfire_embed(gridfire_map_commands map_tool_images ${PROJECT_SOURCE_DIR}/maps/tiles/builtin.png)
gridfire_program(gridfire-map map_main.cpp gridfire_map_commands)

gridfire_module(rules_file FILES rules_file.cpp USES gridfire_rules PRIVATELY gridfire_toml)
gridfire_embed(gridfire_rules_file built_in_rules rules.toml)

find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)
# The inline code of newer versions of cpp-httplib calls libcrypto, which their .pc file lists only as private.
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib libcrypto)
pkg_check_modules(miniupnpc REQUIRED IMPORTED_TARGET miniupnpc)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
gridfire_module(server_app EXCEPT map_*.cpp rules_file.cpp USES gridfire_host gridfire_io gridfire_map_library
                PRIVATELY gridfire_map_choice gridfire_rules_file CLI11::CLI11 nlohmann_json::nlohmann_json
                          PkgConfig::httplib PkgConfig::miniupnpc PkgConfig::prometheus spdlog::spdlog gridfire_toml)
gridfire_program(gridfire-server main.cpp gridfire_server_app)
