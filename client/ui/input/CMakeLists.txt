gridfire_module(input USES gridfire_scene)
