#include "client/platform/typeface.hpp"

#include <string>

#include "client/platform/web/glue.hpp"

namespace gridfire {
namespace {

/// The browser draws the text.
class WebTypeface : public Typeface {
 public:
  explicit WebTypeface(ByteView file) : face_(glue("text").call<JsValue>("loadTypeface", js_view(file))) {}

  TextPicture rasterise(std::string_view text, int size, float outline, int widest) override {
    const auto drawn = face_.call<JsValue>("rasterise", std::string(text), size, outline, widest);
    return {{{drawn["width"].as<int>(), drawn["height"].as<int>()}, bytes_from_js(drawn["rgba"])},
            {drawn["left"].as<float>(), drawn["top"].as<float>()},
            drawn["advance"].as<float>()};
  }

  float width_of(std::string_view text, int size) override {
    return face_.call<float>("measure", std::string(text), size);
  }

 private:
  JsValue face_;
};

}  // namespace

std::unique_ptr<Typeface> load_typeface(ByteView file) { return std::make_unique<WebTypeface>(file); }

}  // namespace gridfire
