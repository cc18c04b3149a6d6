#include "common/net/acks.hpp"

namespace gridfire {

bool ReceivedPackets::is_fresh(PacketNumber number) const {
  const PacketNumber age = newest_ - number;
  return age < 0 || (age > 0 && age <= ack_window && missing_[age - 1]);
}

void ReceivedPackets::add(PacketNumber number, Instant now) {
  if (number < newest_) {
    missing_[newest_ - number - 1] = false;
    return;
  }
  const PacketNumber skipped = number - newest_ - 1;
  if (missing_.any()) missing_ <<= skipped + 1;
  for (PacketNumber i = 0; i < std::min<PacketNumber>(skipped, ack_window); ++i) missing_[i] = true;
  newest_ = number;
  newest_at_ = now;
}

Ack ReceivedPackets::ack(Instant now) const {
  const PacketNumber unknown = std::clamp<PacketNumber>(newest_ - known_ - 1, 0, ack_window);
  const int span = static_cast<int>(unknown + 7) / 8 * 8;
  const int spare = ack_window - span;
  return {newest_, span, missing_.any() ? missing_ << spare >> spare : missing_, now - newest_at_};
}

}  // namespace gridfire
