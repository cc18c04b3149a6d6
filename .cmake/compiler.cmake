# Language level, warnings and sanitizers, the same for every target.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
                    -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough
                    # Designated initialisers leave members at their defaults on purpose.
                    -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # g++ 12 reports overlaps and overruns inside std::string and std::vector that cannot happen.
  add_compile_options(-Wno-restrict -Wno-stringop-overflow -Wno-array-bounds -Wno-maybe-uninitialized)
  if(CMAKE_UNITY_BUILD)
    # It takes a source file that is included for a header.
    add_compile_options(-Wno-subobject-linkage)
  endif()
endif()
# Warnings stop only the compilers that CI runs. A newer one's new warning must not keep anyone from playing.
if("${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" MATCHES "^(GNU 12|Clang 19)\\.")
  add_compile_options(-Werror)
endif()

if(WIN32)
  # Asio's completion ports cannot lend a socket to a second loop.
  add_compile_definitions(_WIN32_WINNT=0x0A00 NOMINMAX WIN32_LEAN_AND_MEAN FD_SETSIZE=2048 ASIO_DISABLE_IOCP)
  add_compile_options(-Wa,-mbig-obj)
elseif(APPLE)
  add_compile_definitions(__APPLE_USE_RFC_3542)
endif()

if(GRIDFIRE_SANITIZE)
  add_compile_options(-fsanitize=${GRIDFIRE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1 -O1)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${GRIDFIRE_SANITIZE})
endif()
if(GRIDFIRE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
