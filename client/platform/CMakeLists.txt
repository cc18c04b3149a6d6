find_package(SFML 2.5 REQUIRED COMPONENTS graphics audio)
pkg_check_modules(x11 REQUIRED IMPORTED_TARGET x11)
gridfire_module(platform USES gridfire_core sfml-graphics sfml-audio PRIVATELY PkgConfig::x11)
set_source_files_properties(sfml/display_guard.cpp sfml/pointer_grab.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
