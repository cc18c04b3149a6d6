pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
gridfire_module(protocol USES gridfire_wire gridfire_rules PRIVATELY PkgConfig::zstd PkgConfig::sodium)
