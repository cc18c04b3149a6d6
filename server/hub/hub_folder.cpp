#include "server/hub/hub_folder.hpp"

#include "common/io/system.hpp"
#include "common/net/fields.hpp"
#include "common/store/address_file.hpp"
#include "common/store/stored_file.hpp"

namespace gridfire {
namespace {

constexpr StoredFormat hub_file_format;
constexpr std::string_view secret_name = "hub-secret.toml";
constexpr std::string_view hub_address_name = "hub-address.toml";

}  // namespace

std::optional<Key> HubFolder::secret() const {
  const std::filesystem::path path = path_ / secret_name;
  const std::optional<toml::table> table = read_stored(path, hub_file_format);
  if (!table) return std::nullopt;
  const std::optional<Key> key = key_from_text((*table)["secret"].value_or(""));
  if (!key) throw Error("{}: 'secret' is not a key; mend the file, or delete it and every code changes", path.string());
  return key;
}

void HubFolder::check() const {
  if (secret()) return;
  try {
    check_writable(path_);
  } catch (const Error& error) {
    throw Error("{} Make the data folder {} writable, or name another with --data-dir", error.what(), path_.string());
  }
}

Key HubFolder::open() const {
  check();
  make_private_folder(path_);
  Key key{};
  FolderLocks(path_).exclusively([&] {
    const std::optional<Key> stored = secret();
    key = stored.value_or(random_bytes<sizeof(Key)>(system_entropy));
    if (!stored) write_stored(path_ / secret_name, hub_file_format, toml::table{{"secret", key_to_text(key)}});
  });
  return key;
}

std::string HubFolder::address() const { return read_address_file(path_ / hub_address_name, "hub"); }

void HubFolder::save_address(const std::string& address) const {
  write_address_file(path_ / hub_address_name, address);
}

}  // namespace gridfire
