# Read by cpack once for each kind of package.
if(NOT EXISTS ${CPACK_GRIDFIRE_PAGE}/index.html)
  message(WARNING "The page is left out, so browsers cannot join. To include it, run ./run web and then cpack again.")
endif()

if(CPACK_GENERATOR STREQUAL DEB)
  # apt brings the libraries.
  list(REMOVE_ITEM CPACK_COMPONENTS_ALL libraries)
else()
  set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
  set(CPACK_COMPONENT_INCLUDE_TOPLEVEL_DIRECTORY ON)
endif()
