pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
gridfire_module(replay USES gridfire_protocol PRIVATELY PkgConfig::zstd PkgConfig::sodium)
