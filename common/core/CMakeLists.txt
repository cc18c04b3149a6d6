find_package(fmt REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
gridfire_module(core USES fmt::fmt PRIVATELY PkgConfig::utf8proc)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS GRIDFIRE_VERSION="${PROJECT_VERSION}")
