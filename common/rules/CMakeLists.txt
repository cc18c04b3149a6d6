gridfire_module(rules USES gridfire_map)
