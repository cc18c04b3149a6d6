#include "client/ui/widgets/qr_code.hpp"

#include <qrcodegen.hpp>

#include <algorithm>
#include <cmath>

namespace gridfire {
namespace {

constexpr int quiet_modules = 4;

std::vector<Box> dark_strips(const qrcodegen::QrCode& code) {
  std::vector<Box> strips;
  for (int y = 0; y < code.getSize(); ++y) {
    for (int x = 0; x < code.getSize(); ++x) {
      if (!code.getModule(x, y)) continue;
      if (!code.getModule(x - 1, y)) strips.push_back({as_float(x), as_float(y), 0, 1});
      ++strips.back().w;
    }
  }
  return strips;
}

}  // namespace

void QrCode::draw(Canvas& canvas, Box box, std::string_view text) {
  if (text.empty() || text.size() > max_text_size) return;
  if (text != text_) {
    text_ = text;
    const qrcodegen::QrCode code = qrcodegen::QrCode::encodeText(text_.c_str(), qrcodegen::QrCode::Ecc::LOW);
    size_ = code.getSize();
    strips_ = dark_strips(code);
  }
  const float side = std::min(box.w, box.h);
  // A module is a whole number of pixels, because a camera misreads uneven ones.
  const float module =
      std::max(std::floor(side * canvas.scale() / as_float(size_ + 2 * quiet_modules)), 1.F) / canvas.scale();
  const Box code = box.centred(module * as_float(size_), module * as_float(size_));
  canvas.fill(box.centred(side, side), {0xffffff}, theme::radius);
  for (const Box& strip : strips_) {
    canvas.fill({code.x + strip.x * module, code.y + strip.y * module, strip.w * module, module}, {0x000000});
  }
}

}  // namespace gridfire
