find_package(SFML 2.5 REQUIRED COMPONENTS graphics audio)
pkg_check_modules(x11 REQUIRED IMPORTED_TARGET x11)
# The headers here are the interface, and sfml/ defines the functions that open it.
gridfire_module(platform USES gridfire_core PRIVATELY sfml-graphics sfml-audio PkgConfig::x11)
set_source_files_properties(sfml/x11.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
