# What `cmake --install` and `cpack` deliver. The programs carry their maps, art and sounds within them.
include(GNUInstallDirs)
set(packaging ${CMAKE_CURRENT_LIST_DIR}/packaging)

function(gridfire_install component package)
  # Only the portable archive has this folder. RPATH, unlike RUNPATH, also finds the libraries' own libraries.
  set_target_properties(${ARGN} PROPERTIES INSTALL_RPATH $ORIGIN/../lib/gridfire)
  set_property(TARGET ${ARGN} APPEND PROPERTY LINK_OPTIONS LINKER:--disable-new-dtags)
  install(TARGETS ${ARGN} RUNTIME_DEPENDENCY_SET libraries COMPONENT ${component})
  install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${package} RENAME copyright COMPONENT ${component})
endfunction()

gridfire_install(server gridfire-server gridfire-server gridfire-hub gridfire-map gridfire-swarm)
install(FILES ${packaging}/gridfire-server.service ${packaging}/gridfire-hub.service DESTINATION lib/systemd/system COMPONENT server)
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT server)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT server)
install(DIRECTORY maps DESTINATION ${CMAKE_INSTALL_DATADIR}/gridfire COMPONENT server PATTERN CMakeLists.txt EXCLUDE)

# ./run web builds the page, perhaps after this has been configured. The programs look for it beside their folder.
set(CPACK_GRIDFIRE_PAGE ${PROJECT_BINARY_DIR}/share/gridfire/page)
install(CODE "set(page \"${CPACK_GRIDFIRE_PAGE}\")" SCRIPT ${packaging}/page.cmake COMPONENT server)

set(compiled_in libasio-dev libcereal-dev libcli11-dev libstb-dev nlohmann-json3-dev)
if(GRIDFIRE_CLIENT)
  list(APPEND compiled_in fonts-inter)
  gridfire_install(client gridfire gridfire)
  install(FILES ${packaging}/gridfire.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT client)
  install(FILES client/assets/icon.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps
          RENAME gridfire.svg COMPONENT client)
endif()

# The C and C++ runtimes, and whatever the display's and the sound card's drivers use, must be the machine's own.
install(RUNTIME_DEPENDENCY_SET libraries DESTINATION lib/gridfire COMPONENT libraries EXCLUDE_FROM_ALL
        PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|pthread|rt|gcc_s|stdc\\+\\+|z|zstd|GL|GLX|OpenGL|X[a-z1]+|udev|asound)\\.so"
        # So must what reads its fonts and its gamepads.
        "^lib(SDL2|pango|cairo|glib|gobject|harfbuzz|freetype)[-.a-z0-9]*\\.so")
install(CODE "set(compiled_in ${compiled_in})" SCRIPT ${packaging}/licences.cmake COMPONENT libraries EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PROJECT_CONFIG_FILE ${packaging}/generator.cmake)
set(CPACK_PACKAGE_FILE_NAME gridfire-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Gridfire project")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_SERVER_PACKAGE_NAME gridfire-server)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "The server with its page for browsers, the hub, the map tool and the load generator. It needs no display.")
set(CPACK_DEBIAN_CLIENT_PACKAGE_NAME gridfire)
set(CPACK_DEBIAN_CLIENT_DESCRIPTION "The game: play alone with bots, host for friends, or join by an invite.")
# The game holds a server of its own. The other package has the page, the docs, the map tool and the example maps.
set(CPACK_DEBIAN_CLIENT_PACKAGE_RECOMMENDS "gridfire-server (= ${PROJECT_VERSION}), fonts-noto-core, fonts-noto-cjk, fonts-noto-color-emoji")
include(CPack)
