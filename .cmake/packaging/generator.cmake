# Read by cpack once for each kind of package.
if(CPACK_GENERATOR STREQUAL DEB)
  # apt brings the libraries.
  list(REMOVE_ITEM CPACK_COMPONENTS_ALL libraries)
else()
  set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
  set(CPACK_COMPONENT_INCLUDE_TOPLEVEL_DIRECTORY ON)
endif()
