#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "common/map/grid.hpp"
#include "common/rules/body.hpp"

namespace gridfire {

/// A rectangle of spots, both corners included.
struct Area {
  Spot low;
  Spot high;

  [[nodiscard]] constexpr bool contains(Spot spot) const {
    return (static_cast<unsigned>(spot.x - low.x) <= static_cast<unsigned>(high.x - low.x)) &
           (static_cast<unsigned>(spot.y - low.y) <= static_cast<unsigned>(high.y - low.y));
  }
};

constexpr Area area_around(Vec centre, Vec reach) { return {spot_of(centre - reach), spot_of(centre + reach)}; }

/// Finds what lies in an area. It is a counting sort into squares, so each row of squares is one run of
/// memory. The squares wrap round, so its cost follows the number of entries and not the size of the map.
class SpatialIndex {
 public:
  struct Entry {
    Spot spot;
    std::uint32_t item = 0;
  };

  /// Squares are four tiles wide. Where entries are few and areas as large as a view, `wide` ones are quicker: they
  /// grow with the map, up to sixteen tiles.
  enum class Squares : std::uint8_t { narrow, wide };

  void rebuild(std::span<const Entry> entries, const Grid& grid, Squares squares = Squares::narrow);
  void reserve(std::size_t entries) { entries_.reserve(entries); }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  /// Says that about this many searches come next. If they would touch most of the index, it loads in one sweep.
  void expect(std::size_t searches) const;
  /// Moves the entry to where no area holds it.
  void remove(Entry entry);

  /// Calls `visit(entry)` for each entry in `area`, in an order that depends only on the entries.
  template <class Visit>
  void for_each_in(Area area, Visit&& visit) const {
    // Whether an entry lies inside cannot be foreseen, so they are gathered without a branch, and visited afterwards.
    std::array<const Entry*, 32> found;
    std::size_t count = 0;
    const auto visit_found = [&] {
      for (const Entry* entry : std::span(found).first(std::exchange(count, 0))) {
        // An earlier visit may have removed it.
        if (entry->spot != nowhere) visit(*entry);
      }
    };
    for_each_run(area, [&](std::span<const Entry> run) {
      for (const Entry& entry : run) {
        found[count] = &entry;
        count += area.contains(entry.spot) ? 1 : 0;
        if (count == found.size()) visit_found();
      }
    });
    visit_found();
  }

  /// Calls `visit(entries)` for runs that hold each entry in `area` once, and some that are outside it.
  template <class Visit>
  void for_each_run(Area area, Visit&& visit) const {
    if (entries_.empty()) return;
    const int left = std::max(area.low.x, 0) >> shift_;
    const int top = std::max(area.low.y, 0) >> shift_;
    const int width = std::min((area.high.x >> shift_) - left + 1, columns_);
    const int height = std::min((area.high.y >> shift_) - top + 1, rows_);
    if (width <= 0) return;
    const int first = left & (columns_ - 1);
    const Entry* entries = entries_.data();
    for (int y = top; y < top + height; ++y) {
      const std::uint32_t* row = &starts_[static_cast<std::size_t>(y & (rows_ - 1)) * columns_];
      visit(std::span(entries + row[first], entries + row[std::min(first + width, columns_)]));
      if (first + width > columns_) visit(std::span(entries + row[0], entries + row[first + width - columns_]));
    }
  }

 private:
  static constexpr Spot nowhere{INT32_MIN / 2, INT32_MIN / 2};

  [[nodiscard]] int square_of(Spot spot) const {
    return ((spot.y >> shift_) & (rows_ - 1)) * columns_ + ((spot.x >> shift_) & (columns_ - 1));
  }

  int shift_ = 0;    ///< From spots to squares.
  int columns_ = 0;  ///< Powers of two.
  int rows_ = 0;
  std::vector<std::uint32_t> starts_;  ///< Of each square in `entries_`, and then the end.
  std::vector<Entry> entries_;
};

}  // namespace gridfire
