#include "server/mapfile/tiled/gids.hpp"

#include <sodium.h>
#include <zlib.h>
#include <zstd.h>

#include <bit>

#include "common/core/error.hpp"
#include "common/core/number_in.hpp"

namespace gridfire {
namespace {

static_assert(std::endian::native == std::endian::little, "tiles are unpacked in place");

std::vector<std::uint32_t> split_gids(const TiledNode& holder, std::size_t most) {
  const auto separates = [](char letter) { return letter == ',' || static_cast<unsigned char>(letter) <= ' '; };
  const std::string_view text = holder.text("data");
  std::vector<std::uint32_t> gids;
  gids.reserve(std::min(most, text.size()));
  for (std::size_t start = 0, end = 0; start < text.size() && gids.size() < most; start = end + 1) {
    for (end = start; end < text.size() && !separates(text[end]);) ++end;
    if (end > start) gids.push_back(parse_gid(text.substr(start, end - start), holder));
  }
  return gids;
}

/// How many bytes `packed` unpacks to, if it is sound and they fit in `out`.
std::optional<std::size_t> unpack_gids(const TiledNode& layer, ByteView packed, ByteSpan out) {
  const std::string_view compression = layer.text("compression");
  if (compression.empty()) {
    if (packed.size() > out.size()) return std::nullopt;
    std::ranges::copy(packed, out.begin());
    return packed.size();
  }
  if (compression == "zstd") {
    const std::size_t size = ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size());
    return ZSTD_isError(size) != 0 ? std::nullopt : std::optional(size);
  }
  if (compression != "zlib" && compression != "gzip") {
    layer.refuse(fmt::format("its compression {} is not zlib, gzip or zstd", quoted_text(compression)));
  }
  z_stream stream{};
  stream.next_in = packed.data();
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = out.data();
  stream.avail_out = static_cast<uInt>(out.size());
  constexpr int either_header = 32;
  const bool sound =
      inflateInit2(&stream, MAX_WBITS + either_header) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&stream);
  return sound ? std::optional<std::size_t>(stream.total_out) : std::nullopt;
}

}  // namespace

std::uint32_t parse_gid(std::string_view text, const TiledNode& owner) {
  // Some exporters write a flipped tile as a negative number.
  const std::int64_t gid = number_in<std::int64_t>(text).value_or(INT64_MAX);
  if (gid < INT32_MIN || gid > UINT32_MAX) {
    owner.refuse(fmt::format("{} is not a tile's number", quoted_text(text)));
  }
  return static_cast<std::uint32_t>(gid);
}

Bytes decode_base64_data(const TiledNode& holder) {
  const std::string_view text = holder.text("data");
  Bytes bytes(text.size() / 4 * 3 + 3);
  std::size_t size = 0;
  if (text.empty() || sodium_base642bin(bytes.data(), bytes.size(), text.data(), text.size(), " \t\r\n", &size, nullptr,
                                        sodium_base64_VARIANT_ORIGINAL) != 0) {
    holder.refuse("its data is not base64: save it again from Tiled");
  }
  bytes.resize(size);
  return bytes;
}

std::vector<std::uint32_t> decode_gids(const TiledNode& layer, const TiledNode& holder, std::size_t count) {
  const std::string_view encoding = layer.text("encoding");
  std::vector<std::uint32_t> gids;
  if (holder.text("data").empty()) {
    gids = holder.gids;
  } else if (encoding == "csv") {
    gids = split_gids(holder, count + 1);
  } else if (encoding == "base64") {
    const Bytes packed = decode_base64_data(holder);
    gids.resize(count + 1);
    const auto size = unpack_gids(layer, packed, {reinterpret_cast<std::uint8_t*>(gids.data()), gids.size() * 4});
    if (!size || *size % 4 != 0) layer.refuse(fmt::format("its data is damaged, or more than its {} tiles", count));
    gids.resize(*size / 4);
  } else {
    layer.refuse(fmt::format("its encoding {} is not csv or base64", quoted_text(encoding)));
  }
  if (gids.size() > count) layer.refuse(fmt::format("its data has more than the {} tiles of its size", count));
  if (gids.size() < count)
    layer.refuse(fmt::format("its data has {} tiles, and its size needs {}", gids.size(), count));
  return gids;
}

}  // namespace gridfire
