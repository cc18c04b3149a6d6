#include "server/sim/spatial_index.hpp"

#include <bit>
#include <numeric>
#include <ranges>

#include "common/core/prefetch.hpp"

namespace gridfire {

void SpatialIndex::rebuild(std::span<const Entry> entries, const Grid& grid, Squares squares) {
  // There is about one square for each entry, but never so few that a view wraps onto itself.
  const int side = std::max(16, 1 << (std::bit_width(entries.size()) + 1) / 2);
  int tiles_wide = 4;
  while (squares == Squares::wide && tiles_wide < 16 && tiles_wide * side < std::max(grid.width(), grid.height()))
    tiles_wide *= 2;
  shift_ = std::countr_zero(static_cast<unsigned>(spot_of({tiles(tiles_wide), {}}).x));
  const auto across = [&](int cells) {
    return std::min(side,
                    static_cast<int>(std::bit_ceil(static_cast<unsigned>((cells + tiles_wide - 1) / tiles_wide))));
  };
  columns_ = across(grid.width());
  rows_ = across(grid.height());

  starts_.assign(static_cast<std::size_t>(columns_) * rows_ + 1, 0);
  for (const Entry& entry : entries) ++starts_[square_of(entry.spot)];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  entries_.resize(entries.size());
  for (const Entry& entry : std::views::reverse(entries)) entries_[--starts_[square_of(entry.spot)]] = entry;
}

void SpatialIndex::expect(std::size_t searches) const {
  if (searches * 32 < entries_.size()) return;
  prefetch_items(starts_);
  prefetch_items(entries_);
}

void SpatialIndex::remove(Entry entry) {
  const int square = square_of(entry.spot);
  for (std::uint32_t i = starts_[square]; i < starts_[square + 1]; ++i) {
    if (entries_[i].item == entry.item) entries_[i].spot = nowhere;
  }
}

}  // namespace gridfire
