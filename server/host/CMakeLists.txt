find_package(nlohmann_json REQUIRED)
gridfire_module(host USES gridfire_room PRIVATELY nlohmann_json::nlohmann_json)
