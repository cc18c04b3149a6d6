#pragma once

#include "server/replicate/viewpoint.hpp"

namespace gridfire {

/// Chooses the bodies that a client is sent. It holds only scratch memory, which all clients share.
class Interest {
 public:
  /// Takes what lies in the viewpoint's area, less hidden opponents, and in a crowd only the nearest
  /// `viewer.body_limit`.
  void choose(Viewer& viewer, const Viewpoint& viewpoint, const World& world, View& view);

 private:
  void find_near(Viewer& viewer, const Viewpoint& viewpoint, const HistoryFrame& frame);
  std::span<const SpatialIndex::Entry> all_of(const HistoryFrame& frame);
  void keep_nearest(Viewer& viewer, const Viewpoint& viewpoint);
  void sort_by_id();

  std::vector<SpatialIndex::Entry> all_;
  Tick listed_at_ = Tick::min();
  std::vector<SpatialIndex::Entry> near_;
  std::size_t near_count_ = 0;
  std::vector<std::uint64_t> by_distance_;
  /// A bit for each id, and a bit for each word of those that is not zero. All clear between calls.
  std::array<std::uint64_t, 1024> chosen_{};
  std::array<std::uint64_t, 16> chosen_words_{};
};

}  // namespace gridfire
