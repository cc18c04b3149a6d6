pkg_check_modules(crypto REQUIRED IMPORTED_TARGET libcrypto)
add_library(gridfire_test_channel STATIC browser_end.cpp channel_rig.cpp seeded_openssl.cpp)
target_link_libraries(gridfire_test_channel PUBLIC gridfire_webrtc PRIVATE PkgConfig::crypto)
# Short of a provider, only a deprecated function replaces the random generator.
target_compile_definitions(gridfire_test_channel PRIVATE OPENSSL_SUPPRESS_DEPRECATED)
