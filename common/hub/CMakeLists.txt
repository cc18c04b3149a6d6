pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
gridfire_module(hub_protocol USES gridfire_net PRIVATELY gridfire_wire PkgConfig::sodium)
