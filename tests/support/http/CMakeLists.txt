gridfire_module(test_http USES gridfire_io)
