#pragma once

#include <zstd.h>

#include <algorithm>
#include <array>
#include <memory>

#include "common/core/error.hpp"
#include "common/core/v1_bits.hpp"

namespace gridfire {

inline void require_in_bundle(bool holds, std::string_view fault) {
  if (!holds) throw Error("the map bundle is damaged: {}", fault);
}

/// Unpacks a bundle's zstd frame piece by piece. Every member throws `Error` for damage.
class BundleReader {
 public:
  explicit BundleReader(ByteView frame) : in_{frame.data(), frame.size(), 0} {
    ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax, 23);
  }

  /// Memory is taken as the bytes appear, so a size that is merely claimed costs nothing.
  Bytes read(std::size_t count) {
    Bytes bytes;
    while (bytes.size() < count) {
      const std::size_t had = bytes.size();
      bytes.resize(std::min(count, had * 2 + 65'536));
      require_in_bundle(unpack(ByteSpan(bytes).subspan(had)) == bytes.size() - had, "it ends early");
    }
    return bytes;
  }

  /// Reads a length in 4 bytes, and then that many.
  Bytes read_outline() {
    const std::int64_t size = V1Bits(read(4)).wide(32);
    require_in_bundle(size <= 32 << 20, "its outline is too large");
    return read(size);
  }

  void finish() {
    std::array<std::uint8_t, 1> spare{};
    require_in_bundle(unpack(spare) == 0 && frame_ended_ && in_.pos == in_.size, "it does not end where the map does");
  }

 private:
  std::size_t unpack(ByteSpan bytes) {
    ZSTD_outBuffer out{bytes.data(), bytes.size(), 0};
    for (bool moving = true; moving && !frame_ended_ && out.pos < out.size;) {
      const std::size_t before = in_.pos + out.pos;
      const std::size_t result = ZSTD_decompressStream(context_.get(), &out, &in_);
      require_in_bundle(ZSTD_isError(result) == 0, ZSTD_getErrorName(result));
      frame_ended_ = result == 0;
      moving = in_.pos + out.pos > before;
    }
    return out.pos;
  }

  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  ZSTD_inBuffer in_;
  bool frame_ended_ = false;
};

}  // namespace gridfire
