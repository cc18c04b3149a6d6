gridfire_tests(server_e2e_tests USES gridfire_server_app gridfire_test_process gridfire_test_http LABELS e2e)
add_dependencies(server_e2e_tests gridfire-server gridfire-swarm gridfire-hub)
add_dependencies(server_e2e_tests faulty_disk)
target_compile_definitions(server_e2e_tests PRIVATE FAULTY_DISK="$<TARGET_FILE:faulty_disk>")
