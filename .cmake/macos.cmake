# Homebrew has every library but these two, which come from their authors at fixed commits.
include(FetchContent)
FetchContent_Declare(stb GIT_REPOSITORY https://github.com/nothings/stb GIT_TAG 31c1ad37456438565541f4919958214b6e762fb4
                     SOURCE_DIR ${PROJECT_BINARY_DIR}/fetched/stb)
FetchContent_Declare(qrcodegen GIT_REPOSITORY https://github.com/nayuki/QR-Code-generator
                     GIT_TAG 720f62bddb7226106071d4728c292cb1df519ceb)
FetchContent_MakeAvailable(stb qrcodegen)
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/fetched)

add_library(qrcodegen STATIC ${qrcodegen_SOURCE_DIR}/cpp/qrcodegen.cpp)
target_include_directories(qrcodegen SYSTEM PUBLIC ${qrcodegen_SOURCE_DIR}/cpp)
target_compile_options(qrcodegen PRIVATE -w)
add_library(PkgConfig::qrcodegen ALIAS qrcodegen)
