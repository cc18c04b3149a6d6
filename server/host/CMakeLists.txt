gridfire_module(host USES gridfire_room)
