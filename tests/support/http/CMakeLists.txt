gridfire_module(test_http USES gridfire_io)
target_include_directories(gridfire_test_http SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
