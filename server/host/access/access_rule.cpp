#include "server/host/access/access_rule.hpp"

namespace gridfire {

std::string subject_text(const Subject& subject) {
  const auto* range = std::get_if<AddressRange>(&subject);
  return range != nullptr ? range->to_string() : "id:" + key_to_text(std::get<Identity>(subject));
}

std::optional<Subject> parse_subject(std::string_view text) {
  if (const auto range = AddressRange::parse(text.starts_with("ip:") ? text.substr(3) : text)) return *range;
  if (const auto identity = key_from_text(text.starts_with("id:") ? text.substr(3) : text)) return *identity;
  return std::nullopt;
}

}  // namespace gridfire
