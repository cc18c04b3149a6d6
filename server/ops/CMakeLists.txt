find_package(nlohmann_json REQUIRED)
# The inline code of newer versions of cpp-httplib calls libcrypto, which their .pc file lists only as private.
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib libcrypto)
pkg_check_modules(miniupnpc REQUIRED IMPORTED_TARGET miniupnpc)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
gridfire_module(ops USES gridfire_host gridfire_io
                PRIVATELY nlohmann_json::nlohmann_json PkgConfig::httplib PkgConfig::miniupnpc PkgConfig::prometheus)
