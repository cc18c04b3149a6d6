gridfire_module(scene USES gridfire_audio)
