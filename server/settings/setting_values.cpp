#include "server/settings/setting_values.hpp"

#include "common/io/files.hpp"
#include "common/io/udp_socket.hpp"

namespace gridfire {

int count_from(const GivenValue& given, int low, int high) {
  return static_cast<int>(whole_number(given.text, low, high));
}
std::uint16_t port_from(const GivenValue& given) { return static_cast<std::uint16_t>(count_from(given, 0, 65535)); }

bool toggle_from(const GivenValue& given) { return is_switched_on(given.text); }

std::filesystem::path path_from(const GivenValue& given) {
  if (given.text.empty()) return {};
  // A variable that nothing has expanded would become a folder of that name.
  const std::filesystem::path path = expand_home(given.text);
  const std::string first = path.begin()->string();
  if ((first.starts_with('$') || first.starts_with('%')) && !file_exists(given.folder / first)) {
    throw Error("'{}' is not expanded here; write the path in full, or start it with ~/", first);
  }
  return given.folder / path;
}

Address address_from(const GivenValue& given, std::uint16_t port) {
  std::string host = without_margins(given.text);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (const auto numeric = Address::parse(host, port)) return *numeric;
  if (host.find(':') != std::string::npos) throw Error("'{}' is not an address; the port has its own setting", host);
  return resolve(host, port).front();
}

GivenValue contents_from(const GivenValue& given) {
  const Bytes bytes = read_file(path_from(given), 4096);
  std::string_view text = text_of(bytes);
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  return {without_margins(text)};
}

std::string token_from(const GivenValue& given) {
  constexpr std::size_t least = 16;
  constexpr std::size_t most = 128;
  expect_utf8(given.text);
  std::string token = without_margins(given.text);
  if (token.size() < least || token.size() > most) throw Error("a token needs {} to {} bytes", least, most);
  return token;
}

}  // namespace gridfire
