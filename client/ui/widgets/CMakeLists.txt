pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(qrcodegen REQUIRED IMPORTED_TARGET qrcodegencpp)
gridfire_module(widgets USES gridfire_scene PRIVATELY PkgConfig::utf8proc PkgConfig::qrcodegen)
