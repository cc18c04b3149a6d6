gridfire_module(widgets USES gridfire_scene)
