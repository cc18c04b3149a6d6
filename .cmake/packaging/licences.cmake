# Run when the portable archive is staged. Copies the licence of each library in it, as Debian's package states it.
# compiled_in names the packages whose headers or files are inside the programs.
set(prefix $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX})
set(licences ${prefix}/lib/gridfire/licences)

set(packages ${compiled_in})
file(GLOB libraries RELATIVE ${prefix}/lib/gridfire ${prefix}/lib/gridfire/*.so*)
foreach(library IN LISTS libraries)
  execute_process(COMMAND dpkg-query --search */${library} OUTPUT_VARIABLE owner RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "${library} is from no Debian package, so the archive cannot carry its licence.")
  endif()
  string(REGEX MATCH "^[^:,]+" package "${owner}")
  list(APPEND packages ${package})
endforeach()

# The packages' files refer to these for the longer texts.
file(INSTALL /usr/share/common-licenses DESTINATION ${licences} MESSAGE_NEVER)
foreach(package IN LISTS packages)
  file(COPY_FILE /usr/share/doc/${package}/copyright ${licences}/${package})
endforeach()
