#include "common/protocol/bundle.hpp"

#include <sodium.h>
#include <zstd.h>

#include <memory>

#include "common/core/error.hpp"
#include "common/wire/archive.hpp"

// A bundle is `bundle_signature`, a version byte, and one zstd frame. The frame holds, each from a byte boundary:
//   the length of the outline, in 4 bytes, and the outline (`BundleOutline`, in the wire's bit packing);
//   the ground, a byte a cell;
//   the atlas, 4 bytes a pixel;
//   for each depth that is drawn, the cells' stack numbers: all their lowest bytes, and then each higher byte that the
//   number of stacks calls for.

namespace gridfire {

using AtlasPlace = Ranged<0, max_atlas_side>;
using CellPlace = Ranged<0, max_cell_side>;

template <class Archive>
void serialize(Archive& archive, ArtFrame& frame) {
  archive(as<AtlasPlace>(frame.x), as<AtlasPlace>(frame.y), as<Ranged<1, max_frame_ms>>(frame.duration_ms));
}

template <class Archive>
void serialize(Archive& archive, ArtPiece& piece) {
  auto& [source, target, flip_diagonal, flip_x, flip_y, opacity] = piece.quad;
  archive(as<Ranged<0, max_art_sprites - 1>>(piece.sprite), as<AtlasPlace>(source.x), as<AtlasPlace>(source.y),
          as<Ranged<1, max_atlas_side>>(source.width), as<Ranged<1, max_atlas_side>>(source.height),
          as<CellPlace>(target.x), as<CellPlace>(target.y), as<Ranged<1, max_cell_side>>(target.width),
          as<Ranged<1, max_cell_side>>(target.height), bit(flip_diagonal), bit(flip_x), bit(flip_y),
          as<Ranged<0, 255>>(opacity));
}

template <class Archive>
void serialize(Archive& archive, ArtStack& stack) {
  archive(as<Ranged<0, max_art_stacks - 1>>(stack.under), as<Ranged<0, max_art_pieces - 1>>(stack.piece));
}

namespace {

constexpr std::string_view bundle_signature = "GFMAP";
constexpr std::uint8_t bundle_version = 1;
constexpr std::uint32_t most_outline_bytes = 32U << 20;
constexpr int bundle_window_log = 23;

struct BundledMarker {
  MarkerKind kind = MarkerKind::spawn;
  Cell cell;
  Team team = Team::none;
  BoundedString<max_marker_name_bytes> name;

  template <class Archive>
  void serialize(Archive& archive) {
    using Place = Ranged<0, max_map_side - 1>;
    archive(up_to<MarkerKind::hint>(kind), as<Place>(cell.x), as<Place>(cell.y), up_to<3>(team.number), name);
  }
};

/// Everything but the arrays of cells and pixels, whose sizes it gives.
struct BundleOutline {
  Ranged<1, max_map_side> width;
  Ranged<1, max_map_side> height;
  BoundedVector<BundledMarker, max_markers> markers;
  AtlasPlace atlas_width;
  AtlasPlace atlas_height;
  CellPlace cell_width;
  CellPlace cell_height;
  std::array<Ranged<0, 1>, 2> has_layer;
  BoundedVector<Count<max_art_frames>, max_art_sprites> frames_in_sprite;
  BoundedVector<ArtFrame, max_art_frames> frames;
  BoundedVector<ArtPiece, max_art_pieces> pieces;
  BoundedVector<ArtStack, max_art_stacks> stacks;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(width, height, markers, atlas_width, atlas_height, cell_width, cell_height, has_layer, frames_in_sprite,
            frames, pieces, stacks);
  }
};

int bits_in_stack_number(const Art& art) { return static_cast<int>(std::bit_width(art.stacks.size())); }

void require_in_bundle(bool holds, std::string_view fault) {
  if (!holds) throw Error("the map bundle is damaged: {}", fault);
}

class BundleWriter {
 public:
  BundleWriter() : bundle_(bundle_signature.begin(), bundle_signature.end()) {
    bundle_.push_back(bundle_version);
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

class BundleReader {
 public:
  explicit BundleReader(ByteView frame) : in_{frame.data(), frame.size(), 0} {
    ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax, bundle_window_log);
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

Bytes outline_of(const Map& map) {
  const Art& art = map.art;
  BundleOutline outline{.width = map.grid.width(),
                        .height = map.grid.height(),
                        .atlas_width = art.atlas.width,
                        .atlas_height = art.atlas.height,
                        .cell_width = art.cell.width,
                        .cell_height = art.cell.height,
                        .has_layer = {art.layers[0].empty() ? 0 : 1, art.layers[1].empty() ? 0 : 1}};
  std::size_t room = 64;
  for (const Marker& marker : map.markers) {
    outline.markers.push_back({marker.kind, marker.cell, marker.team, marker.name});
    room += 8 + outline.markers.back().name.str().size();
  }
  for (const auto& frames : art.sprites) {
    outline.frames_in_sprite.push_back({std::ssize(frames)});
    for (const ArtFrame& frame : frames) outline.frames.push_back(frame);
  }
  outline.pieces.assign(art.pieces);
  outline.stacks.assign(art.stacks);
  return encode(outline, room + outline.frames.size() * 12 + art.pieces.size() * 16 + art.stacks.size() * 5);
}

void check_pieces(const Art& art) {
  std::vector<PixelSize> room_for_sprite;
  for (const auto& frames : art.sprites) {
    PixelSize& room = room_for_sprite.emplace_back(PixelSize{art.atlas.width, art.atlas.height});
    for (const ArtFrame& frame : frames) {
      room = {std::min(room.width, art.atlas.width - frame.x), std::min(room.height, art.atlas.height - frame.y)};
    }
  }
  const auto fits = [](PixelRect rect, PixelSize room) {
    return rect.x + rect.width <= room.width && rect.y + rect.height <= room.height;
  };
  for (const auto& [sprite, quad] : art.pieces) {
    require_in_bundle(sprite < std::ssize(art.sprites), "a piece has no sprite");
    require_in_bundle(fits(quad.source, room_for_sprite[sprite]), "a piece lies outside the atlas");
    require_in_bundle(fits(quad.target, art.cell), "a piece lies outside its cell");
  }
}

/// All but the pixels and the layers.
Art art_of(const BundleOutline& outline) {
  Art art{.atlas = {outline.atlas_width, outline.atlas_height},
          .cell = {outline.cell_width, outline.cell_height},
          .pieces = {outline.pieces.begin(), outline.pieces.end()},
          .stacks = {outline.stacks.begin(), outline.stacks.end()}};
  require_in_bundle(art.atlas.width == 0 || (art.cell.width > 0 && art.cell.height > 0), "its cells have no size");
  auto frame = outline.frames.begin();
  for (const auto& [count] : outline.frames_in_sprite) {
    require_in_bundle(count > 0 && count <= outline.frames.end() - frame, "a sprite lacks its frames");
    art.sprites.emplace_back(frame, frame + count);
    frame += count;
  }
  check_pieces(art);
  for (int i = 0; i < std::ssize(art.stacks); ++i) {
    require_in_bundle(art.stacks[i].under <= i && art.stacks[i].piece < std::ssize(art.pieces), "a stack is broken");
  }
  require_in_bundle(std::ranges::max(stack_heights(art)) <= max_quads_in_cell, "a stack is too high");
  return art;
}

Grid read_ground(BundleReader& reader, int width, int height) {
  const Bytes ground = reader.read(static_cast<std::size_t>(width) * height);
  require_in_bundle(std::ranges::max(ground) <= static_cast<int>(Ground::water), "it has an unknown kind of ground");
  Grid grid(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) grid.set({x, y}, static_cast<Ground>(ground[grid.index({x, y})]));
  }
  return grid;
}

}  // namespace

Bytes pack_bundle(const Map& map) {
  BundleWriter writer;
  const Bytes outline = outline_of(map);
  writer.write(encode(Ranged<0, UINT32_MAX>(std::ssize(outline)), 4));
  writer.write(outline);
  writer.write({reinterpret_cast<const std::uint8_t*>(map.grid.cells().data()), map.grid.cells().size()});
  writer.write(map.art.atlas.rgba);
  for (const auto& layer : map.art.layers) {
    Bytes plane(layer.size());
    for (int shift = 0; shift < bits_in_stack_number(map.art); shift += 8) {
      std::ranges::transform(layer, plane.begin(),
                             [&](auto stack) { return static_cast<std::uint8_t>(stack >> shift); });
      writer.write(plane);
    }
  }
  return writer.finish();
}

Map unpack_bundle(ByteView bundle) {
  const std::size_t header = bundle_signature.size() + 1;
  require_in_bundle(bundle.size() >= header && text_of(bundle).starts_with(bundle_signature), "it is not a map");
  require_in_bundle(bundle.size() <= max_bundle_bytes, "it is too large");
  if (bundle[header - 1] != bundle_version) {
    throw Error("the map bundle has format {}, and this Gridfire reads format {}: use the same release on both sides",
                bundle[header - 1], bundle_version);
  }
  BundleReader reader(bundle.subspan(header));
  const std::int64_t outline_bytes = *decode<Ranged<0, UINT32_MAX>>(reader.read(4));
  require_in_bundle(outline_bytes <= most_outline_bytes, "its outline is too large");
  const auto outline = decode<BundleOutline>(reader.read(outline_bytes));
  require_in_bundle(outline.has_value(), "its outline cannot be read");

  Map map{.grid = read_ground(reader, outline->width, outline->height), .art = art_of(*outline)};
  for (const BundledMarker& marker : outline->markers) {
    require_in_bundle(map.grid.contains(marker.cell), "a marker lies off the map");
    map.markers.push_back({marker.kind, marker.cell, marker.team, std::string(marker.name.str())});
  }
  map.art.atlas.rgba = reader.read(std::size_t{4} * map.art.atlas.width * map.art.atlas.height);
  for (std::size_t depth = 0; depth < map.art.layers.size(); ++depth) {
    if (outline->has_layer[depth] == 0) continue;
    auto& layer = map.art.layers[depth];
    layer.resize(map.grid.cells().size());
    for (int shift = 0; shift < bits_in_stack_number(map.art); shift += 8) {
      const Bytes plane = reader.read(layer.size());
      for (std::size_t i = 0; i < layer.size(); ++i) layer[i] |= std::uint32_t{plane[i]} << shift;
    }
    require_in_bundle(std::ranges::max(layer) <= map.art.stacks.size(), "a cell has no stack");
  }
  reader.finish();
  return map;
}

BundleHash hash_bundle(ByteView bundle) {
  BundleHash hash{};
  crypto_generichash(hash.data(), hash.size(), bundle.data(), bundle.size(), nullptr, 0);
  return hash;
}

}  // namespace gridfire
