gridfire_module(map_choice FILES map_choice.cpp USES gridfire_rules)
gridfire_module(map_library FILES map_library.cpp USES gridfire_mapfile PRIVATELY gridfire_io)
file(GLOB shipped_maps CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/maps/*.csv)
gridfire_embed(gridfire_map_library shipped_maps ${shipped_maps})
