gridfire_module(mapfile USES gridfire_map)
