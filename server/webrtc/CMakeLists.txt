find_package(nlohmann_json REQUIRED)
pkg_check_modules(webrtc_libraries REQUIRED IMPORTED_TARGET libssl libcrypto libsodium zlib)
gridfire_module(webrtc USES gridfire_net PRIVATELY nlohmann_json::nlohmann_json PkgConfig::webrtc_libraries)
