# What `cpack` puts into the zip for Windows. The programs lie at its top, so that a double click finds them.
set_target_properties(gridfire PROPERTIES WIN32_EXECUTABLE ON)
install(TARGETS gridfire gridfire-server gridfire-map DESTINATION .)
install(FILES ${WINDOWS_PREFIX}/bin/OpenAL32.dll README.md CHANGELOG.md DESTINATION .)
# The docs' pictures and the sources of the built-in art are left out, for their size.
install(DIRECTORY docs maps DESTINATION . PATTERN media EXCLUDE PATTERN tiles EXCLUDE)
# A server that has only the compressed copy of a file serves that, and every browser takes it.
install(DIRECTORY ${PROJECT_SOURCE_DIR}/build/share/gridfire/page DESTINATION . PATTERN *.wasm EXCLUDE)

install(FILES LICENSE DESTINATION licences RENAME gridfire.txt)
install(DIRECTORY ${WINDOWS_PREFIX}/licences/ /usr/share/common-licenses DESTINATION licences PATTERN googletest.txt EXCLUDE
        PATTERN rapidcheck.txt EXCLUDE)
foreach(package libasio-dev libcereal-dev libcli11-dev libstb-dev libtomlplusplus-dev nlohmann-json3-dev fonts-inter
        mingw-w64-common gcc-mingw-w64-base)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION licences RENAME ${package}.txt)
endforeach()

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME gridfire-${PROJECT_VERSION}-windows)
set(CPACK_STRIP_FILES ON)
include(CPack)
