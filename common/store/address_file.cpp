#include "common/store/address_file.hpp"

#include "common/store/stored_file.hpp"

namespace gridfire {
namespace {

constexpr StoredFormat address_format;

}  // namespace

std::string read_address_file(const std::filesystem::path& path, std::string_view program) {
  const std::optional<toml::table> table = read_stored(path, address_format);
  if (!table) throw Error("no {} has run in {}; give the {}'s address", program, path.parent_path().string(), program);
  return blaming(path.string(), [&] { return stored_text(*table, "address"); });
}

void write_address_file(const std::filesystem::path& path, const std::string& address) {
  write_stored(path, address_format, toml::table{{"address", address}});
}

}  // namespace gridfire
