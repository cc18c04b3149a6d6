gridfire_module(assets USES gridfire_rules)

find_path(GRIDFIRE_INTER_DIR Inter-Bold.otf PATHS /usr/share/fonts/opentype/inter /usr/share/fonts/inter $ENV{HOME}/Library/Fonts
          REQUIRED NO_CMAKE_FIND_ROOT_PATH
          DOC "The folder that holds Inter-Medium.otf and Inter-Bold.otf")
file(GLOB scores CONFIGURE_DEPENDS scores/*.score)
gridfire_embed(gridfire_assets client_asset_files atlas.png icon.png inter-licence.txt ${scores}
               ${GRIDFIRE_THEME_PICTURES}
               ${GRIDFIRE_INTER_DIR}/Inter-Medium.otf ${GRIDFIRE_INTER_DIR}/Inter-Bold.otf)
