#pragma once

#include <emscripten/val.h>

#include "common/core/bytes.hpp"

namespace gridfire {

using JsValue = emscripten::val;

/// Gives one of the objects that the page's scripts supply: "screen", "events", "text", "sound" and so on.
inline JsValue glue(const char* name) { return JsValue::module_property("glue")[name]; }

/// Gives a typed array that looks into `items`. It is void once C++ allocates, so a script copies what it keeps.
template <class Item>
JsValue js_view(std::span<Item> items) {
  return JsValue(emscripten::typed_memory_view(items.size(), items.data()));
}

/// Copies a `Uint8Array`.
inline Bytes bytes_from_js(const JsValue& array) {
  Bytes bytes(array["length"].as<std::size_t>());
  js_view(ByteSpan(bytes)).call<void>("set", array);
  return bytes;
}

}  // namespace gridfire
