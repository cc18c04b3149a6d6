find_package(SFML 2.5 REQUIRED COMPONENTS graphics)
gridfire_module(ui USES gridfire_assets gridfire_session)
