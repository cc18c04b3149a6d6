gridfire_module(sim USES gridfire_rules)
