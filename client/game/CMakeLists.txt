gridfire_module(game USES gridfire_menus)
