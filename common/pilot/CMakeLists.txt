gridfire_module(pilot USES gridfire_rules)
