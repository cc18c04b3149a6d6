#include "client/platform/pixels.hpp"

namespace gridfire {

Bytes premultiplied(ByteView rgba) {
  Bytes result(rgba.begin(), rgba.end());
  for (std::size_t at = 0; at < result.size(); at += 4) {
    const int alpha = result[at + 3];
    for (std::uint8_t& channel : ByteSpan(result).subspan(at, 3)) channel = times_alpha(channel, alpha);
  }
  return result;
}

}  // namespace gridfire
