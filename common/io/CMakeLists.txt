if(EMSCRIPTEN)
  # The page has files, a clock and randomness, but no sockets or threads.
  gridfire_module(io FILES posix/files.cpp posix/system.cpp USES gridfire_core)
  return()
endif()
find_package(Threads REQUIRED)
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)
gridfire_module(io USES gridfire_core PRIVATELY Threads::Threads)
target_include_directories(gridfire_io SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
