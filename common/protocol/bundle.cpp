#include "common/protocol/bundle.hpp"

#include <sodium.h>
#include <zstd.h>

#include <algorithm>
#include <bit>
#include <memory>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/protocol/bundle_v1.hpp"
#include "common/protocol/bundle_v2.hpp"

namespace gridfire {
namespace {

constexpr std::string_view bundle_signature = "GFMAP";
constexpr std::uint8_t bundle_version = 2;

class BundleWriter {
 public:
  explicit BundleWriter(std::uint8_t version) : bundle_(bundle_signature.begin(), bundle_signature.end()) {
    bundle_.push_back(version);
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, 5);
  }

  void write(ByteView bytes, ZSTD_EndDirective directive = ZSTD_e_continue) {
    ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
    std::size_t unflushed = 0;
    do {
      ZSTD_outBuffer out{chunk_.data(), chunk_.size(), 0};
      unflushed = ZSTD_compressStream2(context_.get(), &out, &in, directive);
      if (ZSTD_isError(unflushed) != 0) throw Error("cannot compress the map: {}", ZSTD_getErrorName(unflushed));
      bundle_.insert(bundle_.end(), chunk_.data(), chunk_.data() + out.pos);
      if (bundle_.size() > max_bundle_bytes) {
        throw Error("the map is more than {} MB to download: use fewer or smaller images", max_bundle_bytes >> 20);
      }
    } while (in.pos < in.size || (directive == ZSTD_e_end && unflushed > 0));
  }

  Bytes finish() {
    write({}, ZSTD_e_end);
    return std::move(bundle_);
  }

 private:
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
  Bytes chunk_ = Bytes(ZSTD_CStreamOutSize());
  Bytes bundle_;
};

/// Packs numbers, lowest bit first.
class OutlineWriter {
 public:
  template <class... Numbers>
  void put(int width, Numbers... numbers) {
    for (const std::uint64_t number : {static_cast<std::uint64_t>(numbers)...}) {
      if (number >> width != 0) throw Error("the map holds a number that a bundle has no room for: {}", number);
      for (int bit = 0; bit < width; ++bit, ++bits_) {
        if (bits_ % 8 == 0) bytes.push_back(0);
        bytes.back() |= (number >> bit & 1) << (bits_ % 8);
      }
    }
  }

  /// An Exp-Golomb code.
  void put_count(std::size_t count) {
    const int zeros = static_cast<int>(std::bit_width(count + 1)) - 1;
    put(zeros + 1, std::size_t{1} << zeros);
    put(zeros, count + 1 - (std::size_t{1} << zeros));
  }

  void put_text(int width, std::string_view text) {
    put(width, text.size());
    for (const std::uint8_t letter : bytes_of(text)) put(8, letter);
  }

  Bytes bytes;

 private:
  std::size_t bits_ = 0;
};

template <class Value, std::size_t Size>
std::uint8_t bundled_code(const std::array<Value, Size>& codes, Value value) {
  const auto found = std::ranges::find(codes, value);
  if (found == codes.end()) throw Error("the map holds something that a bundle has no code for");
  return static_cast<std::uint8_t>(found - codes.begin());
}

void put_sprites_and_stacks(OutlineWriter& out, const Art& art) {
  std::vector<ArtFrame> frames;
  out.put(18, art.sprites.size());
  for (const auto& sprite : art.sprites) {
    out.put_count(sprite.size());
    frames.insert(frames.end(), sprite.begin(), sprite.end());
  }
  out.put(19, frames.size());
  for (const ArtFrame& frame : frames) {
    out.put(13, frame.x, frame.y);
    out.put(22, frame.duration_ms - 1);
  }
  out.put(20, art.pieces.size());
  for (const auto& [sprite, quad] : art.pieces) {
    out.put(17, sprite);
    out.put(13, quad.source.x, quad.source.y);
    out.put(12, quad.source.width - 1, quad.source.height - 1);
    out.put(11, quad.target.x, quad.target.y);
    out.put(10, quad.target.width - 1, quad.target.height - 1);
    out.put(1, quad.flip_diagonal, quad.flip_x, quad.flip_y);
    out.put(8, quad.opacity);
  }
  out.put(22, art.stacks.size());
  for (const ArtStack& stack : art.stacks) {
    out.put(21, stack.under);
    out.put(19, stack.piece);
  }
}

Bytes outline_of(const Map& map) {
  OutlineWriter out;
  out.put(12, map.grid.width() - 1, map.grid.height() - 1);
  out.put(16, std::ssize(map.markers) - count_markers(map, MarkerKind::aim));
  for (const Marker& marker : map.markers) {
    if (marker.kind == MarkerKind::aim) continue;
    out.put(3, bundled_code(bundle_v1_markers, marker.kind));
    out.put(12, marker.cell.x, marker.cell.y);
    out.put(2, bundled_code(bundle_v1_teams, marker.team));
    out.put_text(8, clean_text(marker.name, 200));
  }
  out.put(13, map.art.atlas.width, map.art.atlas.height);
  out.put(11, map.art.cell.width, map.art.cell.height);
  out.put(1, !map.art.layers[0].empty(), !map.art.layers[1].empty());
  put_sprites_and_stacks(out, map.art);
  return std::move(out.bytes);
}

Bytes outline_of_things(const Map& map) {
  OutlineWriter out;
  out.put(4, map.theme);
  out.put(6, map.thing_names.size());
  for (const std::string& name : map.thing_names) out.put_text(5, name);
  out.put(16, map.links.size());
  for (const auto& [cell, link] : map.links) {
    out.put(12, cell.x, cell.y);
    out.put_text(5, link);
  }
  out.put_text(8, map.briefing);
  out.put(6, count_markers(map, MarkerKind::aim));
  for (const Marker& marker : map.markers) {
    if (marker.kind != MarkerKind::aim) continue;
    out.put(12, marker.cell.x, marker.cell.y);
    out.put_text(4, marker.name);
  }
  out.put(1, map.grid.has_things());
  return std::move(out.bytes);
}

void write_outline(BundleWriter& writer, const Bytes& outline) {
  OutlineWriter length;
  length.put(32, outline.size());
  writer.write(length.bytes);
  writer.write(outline);
}

}  // namespace

Bytes pack_bundle(const Map& map) {
  // A map that version 1 can hold keeps its hash, and so its place in players' caches.
  const bool is_plain = map.theme == Theme::meadow && map.thing_names.empty() && map.briefing.empty() &&
                        count_markers(map, MarkerKind::aim) == 0;
  BundleWriter writer(is_plain ? 1 : bundle_version);
  write_outline(writer, outline_of(map));

  Bytes plane(map.grid.cells().size());
  std::ranges::transform(map.grid.cells(), plane.begin(),
                         [](Ground ground) { return bundled_code(bundle_v1_grounds, ground); });
  writer.write(plane);
  writer.write(map.art.atlas.rgba);
  for (const auto& layer : map.art.layers) {
    plane.resize(layer.size());
    for (int shift = 0; map.art.stacks.size() >> shift != 0; shift += 8) {
      std::ranges::transform(layer, plane.begin(),
                             [&](auto stack) { return static_cast<std::uint8_t>(stack >> shift); });
      writer.write(plane);
    }
  }
  if (!is_plain) {
    write_outline(writer, outline_of_things(map));
    plane.resize(map.grid.things().size());
    std::ranges::transform(map.grid.things(), plane.begin(),
                           [](ThingId thing) { return static_cast<std::uint8_t>(thing); });
    writer.write(plane);
  }
  return writer.finish();
}

Map unpack_bundle(ByteView bundle) {
  const std::size_t header = bundle_signature.size() + 1;
  if (bundle.size() < header || !text_of(bundle).starts_with(bundle_signature)) {
    throw Error("the map bundle is damaged: it is not a map");
  }
  if (bundle.size() > max_bundle_bytes) throw Error("the map bundle is damaged: it is too large");
  if (const int version = bundle[header - 1]; version == 1 || version == 2) {
    BundleReader reader(bundle.subspan(header));
    Map map = read_bundle_v1(reader);
    if (version == 2) read_bundled_things(reader, map);
    reader.finish();
    return map;
  }
  throw Error("the map bundle has format {}, and this Gridfire reads up to format {}: use a newer release",
              bundle[header - 1], bundle_version);
}

BundleHash hash_bundle(ByteView bundle) {
  BundleHash hash{};
  crypto_generichash(hash.data(), hash.size(), bundle.data(), bundle.size(), nullptr, 0);
  return hash;
}

}  // namespace gridfire
