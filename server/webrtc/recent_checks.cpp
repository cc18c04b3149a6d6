#include "server/webrtc/recent_checks.hpp"

#include "common/net/fields.hpp"
#include "common/net/siphash.hpp"

namespace gridfire {

RecentChecks::RecentChecks(const Entropy& entropy) : secret_(random_bytes<16>(entropy)), slots_(2048) {}

VisitId RecentChecks::visit_named(std::string_view username) const { return siphash(secret_, bytes_of(username)) | 1; }

VisitId RecentChecks::visit_on(const Route& route) const {
  const Check& check = slots_[slot_of(route)];
  return check.path.route == route ? check.visit : 0;
}

std::uint16_t RecentChecks::slot_of(const Route& route) const {
  std::array<std::uint8_t, 39> subject{};
  FieldWriter out(subject);
  out.bytes(route.remote.ip);
  out.number(route.remote.port, 2);
  out.bytes(route.local.ip);
  out.number(static_cast<std::uint8_t>(route.carrier), 1);
  out.number(route.channel, 4);
  return static_cast<std::uint16_t>(siphash(secret_, subject) % slots_.size());
}

}  // namespace gridfire
