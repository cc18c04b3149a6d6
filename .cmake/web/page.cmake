# The build of the page, which .cmake/web/build runs. It has only the modules that need no socket, thread or database.
set(GRIDFIRE_SOURCES "" CACHE PATH "The libraries' sources, as .cmake/web/toolchain unpacks them")

# Every browser that has these exceptions has the other two features too.
add_compile_options(-fwasm-exceptions -mbulk-memory -mnontrapping-fptoint)
# size_t has 32 bits here. Ticks and packet numbers have 64, and are indexes only once they are reduced or checked.
add_compile_options(-Wno-shorten-64-to-32)
add_link_options(-fwasm-exceptions)
include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)

list(FILTER modules EXCLUDE REGEX "^(common/dial|server/(app|db|hub|maptool|ops|runtime|settings|webrtc)|client/(desktop|swarm))$")
foreach(module IN LISTS modules)
  add_subdirectory(${module} EXCLUDE_FROM_ALL)
endforeach()
add_subdirectory(client/web)
