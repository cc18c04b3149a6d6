gridfire_tests(wire_tests USES gridfire_wire)
