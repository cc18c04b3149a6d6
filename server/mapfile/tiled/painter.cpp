#include "server/mapfile/tiled/painter.hpp"

#include "server/mapfile/furnish.hpp"

namespace gridfire {
namespace {

/// The colour at a spot of `view`, between the four nearest pixels, weighted by their alpha.
Rgba sample_smoothly(const ImageView& view, Position spot) {
  const int left = floor_to_int(spot.x - 0.5);
  const int top = floor_to_int(spot.y - 0.5);
  std::array<double, 4> sum{};
  for (const int y : {top, top + 1}) {
    for (const int x : {left, left + 1}) {
      const Rgba pixel = view.at(std::clamp(x, 0, view.part.width - 1), std::clamp(y, 0, view.part.height - 1));
      const double weight = (1 - std::abs(spot.x - 0.5 - x)) * (1 - std::abs(spot.y - 0.5 - y)) * pixel[3];
      for (std::size_t i = 0; i < 3; ++i) sum[i] += pixel[i] * weight;
      sum[3] += weight;
    }
  }
  if (sum[3] < 0.5) return {};
  const auto byte = [](double value) { return static_cast<std::uint8_t>(std::lrint(value)); };
  return {byte(sum[0] / sum[3]), byte(sum[1] / sum[3]), byte(sum[2] / sum[3]), byte(sum[3])};
}

/// `place` leads from the view's pixels to those of the result.
Image resampled(const ImageView& view, const Affine& place, PixelSize size, Rgba tint) {
  Image image = blank_image(size.width, size.height);
  const Affine back = place.inverse();
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const Position from = back({x + 0.5, y + 0.5});
      if (from.x >= 0 && from.y >= 0 && from.x < view.part.width && from.y < view.part.height) {
        set_pixel(image, x, y, tinted(sample_smoothly(view, from), tint));
      }
    }
  }
  return image;
}

Image copy_of(const ImageView& view) {
  Image image = blank_image(view.part.width, view.part.height);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) set_pixel(image, x, y, view.at(x, y));
  }
  return image;
}

/// As `resampled`, by the cheapest way.
Image repainted(const ImageView& view, const Affine& place, PixelSize size, Rgba tint, WorkBudget& budget) {
  const std::int64_t pixels = std::int64_t{size.width} * size.height;
  if (place != Affine{} || size != PixelSize{view.part.width, view.part.height}) {
    budget.spend(WorkBudget::repainted_pixel, pixels);
    return resampled(view, place, size, tint);
  }
  budget.spend(tint == no_tint ? WorkBudget::copied_pixel : WorkBudget::repainted_pixel, pixels);
  Image image = copy_of(view);
  for (int y = 0; tint != no_tint && y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) set_pixel(image, x, y, tinted(pixel_at(image, x, y), tint));
  }
  return image;
}

/// The part of a sprite that shows in `part` of its `size` on the map.
PixelRect source_of(PixelRect part, PixelSize size, const Quad& flips) {
  if (flips.flip_x) part.x = size.width - part.x - part.width;
  if (flips.flip_y) part.y = size.height - part.y - part.height;
  return flips.flip_diagonal ? PixelRect{part.y, part.x, part.height, part.width} : part;
}

}  // namespace

ArtPainter::ArtPainter(const Grid& grid, PixelSize cell, std::optional<Rgba> background, WorkBudget& budget)
    : grid_(grid), budget_(budget), art_{.cell = cell}, bare_(grid.cells().size(), true) {
  if (!background) return;
  art_.sprites.push_back({{.x = packer_.add({1, 1, Bytes(background->begin(), background->end())})}});
  art_.pieces.push_back({.quad = {.source = {0, 0, 1, 1}, .target = {0, 0, cell.width, cell.height}}});
  background_ = stacked(0, 0, {});
}

/// Flips and quarter turns are left to whoever draws the quads. Any other change makes a new picture.
ArtPainter::Placed ArtPainter::placed(const TiledPicture& picture, Affine place, Rgba tint) {
  const Position size{1.0 * picture.size.width, 1.0 * picture.size.height};
  const auto box_of = [&] {
    return box_around(std::array{place({}), place({size.x, 0}), place({0, size.y}), place(size)});
  };
  const auto is_step = [](Position step) { return std::abs(step.x) + std::abs(step.y) == 1 && step.x * step.y == 0; };
  const bool only_flips = is_step(place.right) && is_step(place.down);
  // Each fraction of a pixel costs a picture, so a crowded atlas does without.
  const double grain = only_flips || packer_.is_quarter_full() ? 1 : 1.0 / 16;
  const Position exact = box_of().first;
  place.shift =
      place.shift - exact + Position{std::floor(exact.x / grain + 0.5), std::floor(exact.y / grain + 0.5)} * grain;
  const auto [low, high] = box_of();
  const int left = floor_to_int(low.x + 0.5);
  const int top = floor_to_int(low.y + 0.5);
  const PixelRect box{left, top, floor_to_int(high.x + 0.5) - left, floor_to_int(high.y + 0.5) - top};
  if (box.width == 0 || box.height == 0) return {};
  if (only_flips) {
    return {sprite_of(picture, {}, picture.size, tint),
            box,
            {.flip_diagonal = place.right.x == 0,
             .flip_x = place.right.x + place.down.x < 0,
             .flip_y = place.right.y + place.down.y < 0}};
  }
  const Position inside = place.shift - Position{1.0 * left, 1.0 * top};
  place.shift = Position{std::round(inside.x * 1024), std::round(inside.y * 1024)} * (1.0 / 1024);
  return {sprite_of(picture, place, {box.width, box.height}, tint), box};
}

int ArtPainter::sprite_of(const TiledPicture& picture, const Affine& place, PixelSize size, Rgba tint) {
  const auto [known, is_new] =
      sprites_.try_emplace({&picture, place, size.width, size.height, tint}, static_cast<int>(art_.sprites.size()));
  if (!is_new) return known->second;
  frames_ += static_cast<int>(picture.frames.size());
  if (art_.sprites.size() == max_art_sprites || frames_ >= max_art_frames) {
    throw Error("the map uses more than {} different tiles or {} frames", max_art_sprites, max_art_frames);
  }
  packer_.check_room(size);
  auto& frames = art_.sprites.emplace_back();
  for (const auto& [view, duration_ms] : picture.frames) {
    const Position stretch{1.0 * picture.size.width / view.part.width, 1.0 * picture.size.height / view.part.height};
    const int number = packer_.add(repainted(view, Affine::scaling(stretch).then(place), size, tint, budget_));
    frames.push_back({.x = number, .duration_ms = duration_ms});
  }
  return known->second;
}

/// Nothing, if the piece is clear in every frame.
std::optional<TileStamp::Part> ArtPainter::part_of(const ArtPiece& piece) {
  const auto& [source, target, flip_diagonal, flip_x, flip_y, opacity] = piece.quad;
  const int flips = (flip_diagonal ? 4 : 0) + (flip_x ? 2 : 0) + (flip_y ? 1 : 0);
  const auto [known, is_new] = parts_.try_emplace(
      {piece.sprite, source.x, source.y, source.width, source.height, target.x, target.y, flips, opacity});
  if (!is_new) return known->second;
  if (parts_.size() >= max_art_pieces) throw Error("the map's art falls into more than {} pieces", max_art_pieces);
  std::uint8_t faintest = opacity;
  std::uint8_t strongest = 0;
  for (const ArtFrame& frame : art_.sprites[piece.sprite]) {
    budget_.spend(WorkBudget::copied_pixel, std::int64_t{source.width} * source.height);
    const ImageView view{&packer_.picture(frame.x), source};
    for (int y = 0; y < source.height; ++y) {
      for (int x = 0; x < source.width; ++x) {
        faintest = std::min(faintest, view.at(x, y)[3]);
        strongest = std::max(strongest, view.at(x, y)[3]);
      }
    }
  }
  if (strongest == 0) return std::nullopt;
  art_.pieces.push_back(piece);
  const bool fills = PixelSize{target.width, target.height} == art_.cell;
  return known->second = {.piece = static_cast<int>(art_.pieces.size()) - 1, .hides = fills && faintest == 255};
}

TileStamp ArtPainter::cut(const TiledPicture& picture, const Affine& place, const Brush& brush) {
  TileStamp stamp{.depth = brush.depth};
  const auto opacity = static_cast<std::uint8_t>(std::lround(std::clamp(brush.opacity, 0.0, 1.0) * 255));
  if (opacity == 0 || std::abs(place.area_scale()) < 1e-9) return stamp;
  auto [sprite, box, quad] = placed(picture, place, brush.tint);
  quad.opacity = opacity;
  const auto [width, height] = art_.cell;
  for (int y = box.y; y < box.y + box.height; y += quad.target.height) {
    for (int x = box.x; x < box.x + box.width; x += quad.target.width) {
      budget_.spend(WorkBudget::cut_part);
      const Cell cell{floor_to_int(1.0 * x / width), floor_to_int(1.0 * y / height)};
      quad.target = {x - cell.x * width, y - cell.y * height, std::min(box.x + box.width, (cell.x + 1) * width) - x,
                     std::min(box.y + box.height, (cell.y + 1) * height) - y};
      quad.source =
          source_of({x - box.x, y - box.y, quad.target.width, quad.target.height}, {box.width, box.height}, quad);
      if (const auto part = part_of({sprite, quad})) stamp.parts.push_back({cell, part->piece, part->hides});
    }
  }
  return stamp;
}

std::uint32_t ArtPainter::stacked(std::uint32_t under, int piece, Cell cell) {
  std::uint32_t& stack = stacks_[std::uint64_t{under} << 32 | static_cast<std::uint32_t>(piece)];
  if (stack != 0) return stack;
  if (heights_[under] == max_quads_in_cell) {
    throw Error("more than {} tiles and objects show on the cell at {}", max_quads_in_cell, cell_coordinates(cell));
  }
  if (art_.stacks.size() == max_art_stacks) throw Error("the map's cells have more than {} looks", max_art_stacks);
  heights_.push_back(heights_[under] + 1);
  art_.stacks.push_back({static_cast<int>(under), piece});
  return stack = static_cast<std::uint32_t>(art_.stacks.size());
}

void ArtPainter::put(const TileStamp& stamp, Cell cell) {
  auto& [below, above] = art_.layers;
  for (const TileStamp::Part& part : stamp.parts) {
    if (!grid_.contains(cell + part.offset)) continue;
    const std::size_t index = grid_.index(cell + part.offset);
    if (below.empty()) below.assign(grid_.cells().size(), background_);
    if (above.empty() && stamp.depth == Depth::above) above.resize(below.size());
    // What Tiled draws over a roof stays over it.
    const bool is_above = stamp.depth == Depth::above || (!above.empty() && above[index] != 0);
    std::uint32_t& stack = (is_above ? above : below)[index];
    if (part.hides) bare_[index] = false;
    stack = stacked(part.hides ? 0 : stack, part.piece, cell + part.offset);
  }
}

Art ArtPainter::finish() {
  if (art_.layers[0].empty()) return {};
  auto [atlas, places] = packer_.pack();
  art_.atlas = std::move(atlas);
  for (auto& frames : art_.sprites) {
    for (ArtFrame& frame : frames) frame = {places[frame.x].x, places[frame.x].y, frame.duration_ms};
  }
  return std::move(art_);
}

}  // namespace gridfire
