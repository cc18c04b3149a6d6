find_package(CLI11 REQUIRED)
gridfire_module(settings USES gridfire_ops gridfire_hub_protocol PRIVATELY CLI11::CLI11 gridfire_store)
