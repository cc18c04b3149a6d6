gridfire_module(dial USES gridfire_net gridfire_io)
