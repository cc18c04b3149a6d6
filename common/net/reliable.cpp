#include "common/net/reliable.hpp"

#include "common/net/fields.hpp"

namespace gridfire {
namespace {

constexpr std::int64_t length_size = 2;
/// An empty buffer keeps this much, so that chat does not allocate.
constexpr std::size_t kept_capacity = 512;
/// An honest sender leaves a gap for each lost packet of one window. More would only make the set slow.
constexpr std::size_t max_gaps = 512;

}  // namespace

ByteView StreamBuffer::view(StreamRange range) const {
  return ByteView(bytes_).last(end_ - range.begin).first(range.size());
}

void StreamBuffer::write(std::int64_t position, ByteView bytes) {
  const std::int64_t end = std::max(end_, position + std::ssize(bytes));
  bytes_.resize(bytes_.size() + (end - end_));
  end_ = end;
  std::ranges::copy(bytes, bytes_.end() - (end_ - position));
}

void StreamBuffer::drop_before(std::int64_t position) {
  begin_ = position;
  const std::int64_t live = end_ - begin_;
  // Moving the rest only once half is dead keeps the cost for each byte constant.
  if (std::ssize(bytes_) > 2 * live) bytes_.erase(bytes_.begin(), bytes_.end() - live);
  if (bytes_.capacity() > kept_capacity + 8 * bytes_.size()) bytes_.shrink_to_fit();
}

bool ReliableSender::queue(ByteView message) {
  if (message.size() > max_message_size || backlog() + length_size + message.size() > window_) return false;
  std::array<std::uint8_t, length_size> length{};
  FieldWriter(length).number(message.size(), length_size);
  buffer_.write(buffer_.end(), length);
  buffer_.write(buffer_.end(), message);
  return true;
}

StreamRange ReliableSender::take_piece(std::size_t room) {
  StreamRange piece = lost_.empty() ? StreamRange{sent_, buffer_.end()} : lost_.ranges().front();
  piece.end = std::min(piece.end, piece.begin + static_cast<std::int64_t>(room));
  lost_.remove(piece);
  sent_ = std::max(sent_, piece.end);
  return piece;
}

void ReliableSender::acked(StreamRange piece) {
  lost_.remove(piece);
  acked_.add(piece);
  buffer_.drop_before(acked_.take_run(buffer_.begin()));
}

void ReliableSender::lost(StreamRange piece) {
  lost_.add({std::max(piece.begin, buffer_.begin()), piece.end});
  for (const StreamRange& arrived : acked_.ranges()) {
    if (arrived.begin < piece.end && arrived.end > piece.begin) lost_.remove(arrived);
  }
}

bool ReliableReceiver::accept(std::int64_t position, ByteView piece) {
  const std::int64_t end = position + std::ssize(piece);
  if (end <= complete_) return true;
  // The sender counts its window from the first byte that is not acked, which may be in the middle of a message.
  const auto room = static_cast<std::int64_t>(window_ + max_message_size + length_size);
  if (end > read_ + room || (position > complete_ && ahead_.ranges().size() >= max_gaps)) return false;

  const std::int64_t begin = std::max(position, complete_);
  buffer_.write(begin, piece.last(end - begin));
  ahead_.add({begin, end});
  complete_ = ahead_.take_run(complete_);
  return true;
}

std::optional<ByteView> ReliableReceiver::next_message() {
  if (buffer_.begin() != read_) buffer_.drop_before(read_);
  const std::int64_t begin = read_ + length_size;
  if (complete_ < begin) return std::nullopt;
  const auto size = static_cast<std::int64_t>(FieldReader(buffer_.view({read_, begin})).number(length_size));
  // A peer that announces more than the limit has blocked its own channel for good.
  if (size > static_cast<std::int64_t>(max_message_size) || complete_ < begin + size) return std::nullopt;
  read_ = begin + size;
  return buffer_.view({begin, read_});
}

}  // namespace gridfire
