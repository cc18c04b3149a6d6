gridfire_module(swarm USES gridfire_session gridfire_pilot PRIVATELY gridfire_dial)
find_package(nlohmann_json REQUIRED)
gridfire_program(gridfire-swarm main.cpp gridfire_swarm gridfire_identity nlohmann_json::nlohmann_json)
