find_package(Threads REQUIRED)
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)
gridfire_module(io USES gridfire_core PRIVATELY Threads::Threads)
target_include_directories(gridfire_io SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
