file(GLOB prefab_kits CONFIGURE_DEPENDS generator/kits/*.txt)
if(EMSCRIPTEN)
  # A Tiled map is several files, and the page is handed one. client/web refuses it.
  gridfire_module(mapfile EXCEPT tiled/*.cpp decode_image.cpp render.cpp USES gridfire_rules)
  gridfire_embed(gridfire_mapfile prefab_kits ${prefab_kits})
  return()
endif()
find_package(nlohmann_json REQUIRED)
pkg_check_modules(mapfile_libraries REQUIRED IMPORTED_TARGET pugixml zlib libzstd libsodium)
gridfire_module(mapfile USES gridfire_rules PRIVATELY nlohmann_json::nlohmann_json PkgConfig::mapfile_libraries)
gridfire_embed(gridfire_mapfile prefab_kits ${prefab_kits})
# stb_image's macros and private names stay in the one file that includes it.
set_source_files_properties(decode_image.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(gridfire_mapfile PRIVATE ZLIB_CONST)
