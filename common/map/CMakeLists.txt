gridfire_module(map USES gridfire_core)
