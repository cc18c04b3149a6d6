gridfire_tests(server_e2e_tests USES gridfire_server_app gridfire_test_process PkgConfig::httplib LABELS e2e)
add_dependencies(server_e2e_tests gridfire-server gridfire-swarm)
