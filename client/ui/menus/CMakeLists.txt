gridfire_module(menus USES gridfire_hud)
