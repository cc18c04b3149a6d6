find_package(nlohmann_json REQUIRED)
gridfire_module(maptool USES gridfire_content PRIVATELY gridfire_io gridfire_protocol nlohmann_json::nlohmann_json)
gridfire_embed(gridfire_maptool map_tool_images ${GRIDFIRE_THEME_PICTURES})
gridfire_program(gridfire-map main.cpp gridfire_maptool)
