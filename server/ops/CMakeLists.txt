find_package(nlohmann_json REQUIRED)
pkg_check_modules(microhttpd REQUIRED IMPORTED_TARGET libmicrohttpd)
pkg_check_modules(miniupnpc REQUIRED IMPORTED_TARGET miniupnpc)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
gridfire_module(ops USES gridfire_host gridfire_io
                PRIVATELY nlohmann_json::nlohmann_json PkgConfig::microhttpd PkgConfig::miniupnpc PkgConfig::prometheus)
