pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
gridfire_module(widgets USES gridfire_scene PRIVATELY PkgConfig::utf8proc)
