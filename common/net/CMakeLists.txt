pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
gridfire_module(net USES gridfire_core PRIVATELY PkgConfig::sodium)
