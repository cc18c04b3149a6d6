gridfire_module(replay USES gridfire_protocol)
