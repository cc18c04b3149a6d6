# The libraries, compiled for the page. Every library that a module asks for is given as the target page_libraries.
enable_language(C)
set(generated ${PROJECT_BINARY_DIR}/include)

# /usr/include itself must stay off the path, where its C library would hide Emscripten's.
file(MAKE_DIRECTORY ${generated})
foreach(name cereal fmt nlohmann stb toml++)
  find_path(GRIDFIRE_HEADERS_${name} ${name} PATHS /usr/include /usr/local/include NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
            REQUIRED)
  file(CREATE_LINK ${GRIDFIRE_HEADERS_${name}}/${name} ${generated}/${name} SYMBOLIC)
endforeach()
set(TOML_INCLUDE_DIR ${generated})
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE BOTH)

# Without its configure script libsodium uses its portable C, and needs only its version filled in.
set(sodium ${GRIDFIRE_SOURCES}/libsodium/src/libsodium)
file(READ ${GRIDFIRE_SOURCES}/libsodium/configure.ac script)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" VERSION "${script}")
foreach(name SODIUM_LIBRARY_VERSION_MAJOR SODIUM_LIBRARY_VERSION_MINOR)
  string(REGEX MATCH "${name}=([0-9]+)" line "${script}")
  set(${name} ${CMAKE_MATCH_1})
endforeach()
configure_file(${sodium}/include/sodium/version.h.in ${generated}/sodium/version.h)
configure_file(${sodium}/include/sodium/export.h ${generated}/sodium/export.h COPYONLY)

set(zstd ${GRIDFIRE_SOURCES}/libzstd/lib)
set(qrcodegen ${GRIDFIRE_SOURCES}/qr-code-generator/cpp)
set(utf8proc ${GRIDFIRE_SOURCES}/utf8proc)
file(GLOB_RECURSE sources ${sodium}/*.c ${zstd}/common/*.c ${zstd}/compress/*.c ${zstd}/decompress/*.c)
add_library(page_libraries STATIC ${sources} ${qrcodegen}/qrcodegen.cpp ${utf8proc}/utf8proc.c)
set_target_properties(page_libraries PROPERTIES UNITY_BUILD OFF)
target_include_directories(page_libraries SYSTEM PUBLIC ${generated} ${sodium}/include ${zstd} ${qrcodegen} ${utf8proc}
                           PRIVATE ${generated}/sodium ${sodium}/include/sodium)
target_compile_definitions(page_libraries PUBLIC FMT_HEADER_ONLY PRIVATE CONFIGURED=1 NATIVE_LITTLE_ENDIAN=1)
target_compile_options(page_libraries PRIVATE -w -O2)

function(gridfire_stand_in name)
  if(NOT TARGET ${name})
    add_library(${name} ALIAS page_libraries)
  endif()
endfunction()
function(pkg_check_modules name)
  gridfire_stand_in(PkgConfig::${name})
endfunction()
function(find_package name)
  gridfire_stand_in(${name}::${name})
endfunction()
