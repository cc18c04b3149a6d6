# The feel meter and its autoplayer are the swarm's, whose sockets the page cannot have.
gridfire_module(web FILES *.cpp ../swarm/autoplayer.cpp ../swarm/feel_meter.cpp
                USES gridfire_local gridfire_recording gridfire_store)
gridfire_program(gridfire main.cpp gridfire_web embind)
target_link_options(gridfire PRIVATE --no-entry -sENVIRONMENT=web -sEXPORT_ES6 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
                    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=64MB -sSTACK_SIZE=4MB -sWASM_BIGINT -sFORCE_FILESYSTEM
                    -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8
                    # The content security policy forbids eval.
                    -sDYNAMIC_EXECUTION=0)
