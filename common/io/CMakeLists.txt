find_package(Threads REQUIRED)
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)
gridfire_module(io EXCEPT toml_file.cpp USES gridfire_core PRIVATELY Threads::Threads)
target_include_directories(gridfire_io SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})

find_package(tomlplusplus REQUIRED)
gridfire_module(toml FILES toml_file.cpp USES gridfire_io tomlplusplus::tomlplusplus)
