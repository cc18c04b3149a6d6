file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(gridfire_test_arena STATIC ${sources})
target_link_libraries(gridfire_test_arena PUBLIC gridfire_host gridfire_recording gridfire_swarm
                                                 gridfire_mapfile gridfire_content gridfire_test_channel
                                          PRIVATE gridfire_test_drawing)
target_link_options(gridfire_test_arena INTERFACE LINKER:--wrap=crypto_aead_chacha20poly1305_ietf_encrypt)
