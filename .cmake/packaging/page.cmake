# Run when the server is installed or staged. page names the folder that ./run web fills.
if(NOT EXISTS ${page}/index.html)
  return()
endif()
# Each version has a folder of its own name, so an earlier one would stay, and would be served too.
file(REMOVE_RECURSE $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/share/gridfire/page)
file(INSTALL ${page} DESTINATION ${CMAKE_INSTALL_PREFIX}/share/gridfire)
