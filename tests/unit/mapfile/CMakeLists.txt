pkg_check_modules(packers REQUIRED IMPORTED_TARGET zlib libzstd libsodium)
gridfire_tests(mapfile_tests USES gridfire_content gridfire_protocol gridfire_io gridfire_test_process gridfire_test_drawing
               PkgConfig::packers)
# The cache belongs to the windowed client, but needs no window.
target_sources(mapfile_tests PRIVATE ${PROJECT_SOURCE_DIR}/client/local/map_cache.cpp)
