# gridfire_embed(TARGET FUNCTION file...)
# Carries files inside a program. Defines `std::span<const gridfire::EmbeddedFile> gridfire::FUNCTION()`, which lists
# them by file name. The assembler reads the bytes, which is far quicker than compiling an array.
function(gridfire_embed target function)
  set(blobs "")
  set(rows "")
  if(WIN32)
    set(enter ".section .rdata,\"dr\"")
    set(leave .text)
  elseif(APPLE)
    set(enter ".pushsection __TEXT,__const")
    set(leave .popsection)
  else()
    set(enter ".pushsection .rodata")
    set(leave .popsection)
  endif()
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER "${function}_${name}" symbol)
    # The hash makes the source change with the file, so that build tools and compiler caches notice.
    file(SHA256 ${file} hash)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    if(EMSCRIPTEN)
      # WebAssembly's assembler has no .incbin.
      string(APPEND blobs "// ${hash}\nstatic const std::uint8_t ${symbol}[] = {\n#embed \"${file}\"\n};\n")
      string(APPEND rows "    {\"${name}\", ${symbol}},\n")
      continue()
    endif()
    string(APPEND blobs "asm(R\"(${enter}\n${symbol}: .incbin \"${file}\"\n${symbol}_end: /* ${hash} */\n${leave})\");\n"
           "extern const std::uint8_t ${symbol}[] asm(\"${symbol}\"), ${symbol}_end[] asm(\"${symbol}_end\");\n")
    string(APPEND rows "    {\"${name}\", {${symbol}, ${symbol}_end}},\n")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT "#include \"common/core/embedded.hpp\"
@blobs@
namespace gridfire {
std::span<const EmbeddedFile> @function@() {
  static const EmbeddedFile files[] = {
@rows@  };
  return files;
}
}
")
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  if(EMSCRIPTEN)
    set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "-Wno-c23-extensions;-Wno-c++11-narrowing;-w")
  endif()
endfunction()
