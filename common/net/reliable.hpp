#pragma once

// The reliable channel is a stream of bytes in which each message follows its length. A packet carries one piece of
// the stream, cut to whatever room it has, so small messages share a packet and large ones span many.

#include <optional>

#include "common/net/datagram.hpp"
#include "common/net/range_set.hpp"

namespace gridfire {

/// Bytes from some position of a stream onwards. It gives its memory back when it empties.
class StreamBuffer {
 public:
  [[nodiscard]] std::int64_t begin() const { return begin_; }
  [[nodiscard]] std::int64_t end() const { return end_; }
  [[nodiscard]] ByteView view(StreamRange range) const;
  /// `position` is at least `begin()`, and may leave a gap after `end()`.
  void write(std::int64_t position, ByteView bytes);
  void drop_before(std::int64_t position);

 private:
  std::int64_t begin_ = 0;
  std::int64_t end_ = 0;
  Bytes bytes_;  ///< Ends at `end_`, and may start before `begin_`.
};

class ReliableSender {
 public:
  explicit ReliableSender(std::size_t window) : window_(window) {}

  bool queue(ByteView message);
  [[nodiscard]] std::size_t backlog() const { return buffer_.end() - buffer_.begin(); }
  [[nodiscard]] bool has_piece() const { return sent_ < buffer_.end() || !lost_.empty(); }
  /// Up to `room` bytes to send now, those that were lost first.
  StreamRange take_piece(std::size_t room);
  [[nodiscard]] ByteView bytes(StreamRange piece) const { return buffer_.view(piece); }
  void acked(StreamRange piece);
  void lost(StreamRange piece);

 private:
  std::int64_t sent_ = 0;
  StreamBuffer buffer_;  ///< From the first byte that is not acked.
  RangeSet lost_;
  RangeSet acked_;
  std::size_t window_;
};

class ReliableReceiver {
 public:
  explicit ReliableReceiver(std::size_t window) : window_(window) {}

  /// Every byte before this has arrived.
  [[nodiscard]] std::int64_t complete() const { return complete_; }
  /// False if there is no room for it, in which case its packet must not be acked.
  bool accept(std::int64_t position, ByteView piece);
  std::optional<ByteView> next_message();

 private:
  std::int64_t complete_ = 0;
  std::int64_t read_ = 0;
  StreamBuffer buffer_;
  RangeSet ahead_;
  std::size_t window_;
};

}  // namespace gridfire
