pkg_check_modules(db_libraries REQUIRED IMPORTED_TARGET sqlite3 libsodium)
gridfire_module(db USES gridfire_host gridfire_io PRIVATELY gridfire_store PkgConfig::db_libraries)
