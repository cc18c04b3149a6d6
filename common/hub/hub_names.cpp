#include "common/hub/hub_names.hpp"

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/net/fields.hpp"

namespace gridfire {
namespace {

constexpr std::string_view alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

}  // namespace

HubCode HubCode::issue(std::uint64_t bits) {
  constexpr std::uint64_t per_first_letter = std::uint64_t{1} << (5 * (letters - 1));
  HubCode code;
  FieldWriter(code.bytes).number(2 * per_first_letter + bits % (8 * per_first_letter), code.bytes.size());
  return code;
}

bool HubCode::is_issued() const {
  const char first = to_string().front();
  return first >= '2' && first <= '9';
}

std::optional<HubCode> HubCode::parse(std::string_view text) {
  std::uint64_t bits = 0;
  std::size_t count = 0;
  for (char letter : text) {
    if (letter == '-' || letter == ' ') continue;
    if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
    const std::size_t value = alphabet.find(letter == 'O' ? '0' : letter == 'I' || letter == 'L' ? '1' : letter);
    if (value == std::string_view::npos) return std::nullopt;
    bits = bits << 5 | value;
    ++count;
  }
  if (count != letters) return std::nullopt;
  HubCode code;
  FieldWriter(code.bytes).number(bits, code.bytes.size());
  return code;
}

std::string HubCode::to_string() const {
  const std::uint64_t bits = FieldReader(bytes).number(bytes.size());
  std::string text;
  for (std::size_t left = letters; left > 0; --left) text += alphabet[bits >> (5 * (left - 1)) & 31];
  return text;
}

Invite hub_named(std::string_view text) {
  text = text.substr(0, text.find('?'));
  Invite hub = Invite::parse(text);
  if (hub.code.empty()) {
    // A hub's default port is not a server's, and `Invite` tells the two apart by the code.
    std::string coded = clean_text(text, text.size());
    const std::size_t fragment = std::min(coded.find('#'), coded.size());
    hub = Invite::parse(coded.insert(fragment, coded.substr(0, fragment).ends_with('/') ? "0" : "/0"));
  }
  return {.host = hub.host, .port = hub.port, .page = hub.page};
}

std::string place_of(const Invite& invite) {
  if (invite.code.empty()) return invite.address();
  const std::optional<HubCode> code = HubCode::parse(invite.code);
  return invite.address() + "/" + (code ? code->to_string() : invite.code);
}

bool same_place(const Invite& a, const Invite& b) { return folded(place_of(a)) == folded(place_of(b)); }

std::string name_of_hub(const Invite& invite) {
  if (invite.page.empty()) return invite.port == default_hub_port ? invite.host : invite.address();
  try {
    return hub_named(invite.page).port == invite.port ? invite.page : invite.page + "#:" + std::to_string(invite.port);
  } catch (const Error&) {
    // The page may come from a stored file, and the host and the port are enough to reach the hub.
    return name_of_hub({.host = invite.host, .port = invite.port});
  }
}

}  // namespace gridfire
