#include "server/runtime/data_folder.hpp"

#include <unistd.h>

#include <cstring>
#include <set>
#include <thread>

#include "common/core/error.hpp"
#include "common/io/files.hpp"
#include "common/io/system.hpp"
#include "server/runtime/stored_file.hpp"

namespace gridfire {
namespace {

constexpr std::string_view key_file = "key.toml";
constexpr std::string_view key_lock_file = "key.lock";
constexpr std::string_view token_file = "admin-token";
constexpr std::string_view bans_file = "bans.toml";
constexpr std::string_view bans_lock_file = "bans.lock";
constexpr std::string_view address_file = "address.toml";

constexpr std::size_t min_token_bytes = 16;

[[noreturn]] void refuse_unwritable(const std::filesystem::path& folder, std::string_view cause) {
  throw Error("{} Make the data folder {} writable, or name another with --data-dir", cause, folder.string());
}

/// The game stands still meanwhile, so this waits no longer than another server can need for one save.
FileLock wait_for_lock(const std::filesystem::path& path) {
  for (const Instant deadline = now() + 2s; now() < deadline; std::this_thread::sleep_for(1ms)) {
    if (auto lock = FileLock::try_lock(path)) return std::move(*lock);
  }
  throw Error("Another server holds {}.", path.string());
}

/// People edit the bans, and a misspelt key would lift them all, or make one last for ever. A key that is
/// like none of `keys` is someone's note.
void refuse_misspelt_keys(const std::filesystem::path& path, const toml::table& table,
                          const std::vector<std::string>& keys) {
  for (const auto& [key, value] : table) {
    if (std::ranges::count(keys, key.str()) > 0) continue;
    const std::string shown = clean_text(key.str(), 40);
    const std::string meant = nearest_word(shown, keys);
    if (2 * edits_between(folded(shown), meant) >= meant.size()) continue;
    refuse_stored(path, value, fmt::format("there is no key '{}', but there is '{}'", shown, meant));
  }
}

std::vector<Ban> bans_without(std::vector<Ban> bans, const std::vector<Ban>& others, auto key_of) {
  std::set<decltype(key_of(Ban{}))> keys;
  for (const Ban& ban : others) keys.insert(key_of(ban));
  std::erase_if(bans, [&](const Ban& ban) { return keys.contains(key_of(ban)); });
  return bans;
}

}  // namespace

bool DataFolder::holds(std::string_view name) const { return is_stored(path_ / name); }

void DataFolder::prepare() const {
  if (holds(key_file) && holds(token_file)) return;
  try {
    // Servers that start together must end up with the same key and token.
    const FileLock lock = wait_for_lock(path_ / key_lock_file);
    if (!holds(key_file)) {
      write_stored(path_ / key_file, toml::table{{"secret", key_to_text(KeyPair::generate(system_entropy).secret)}});
    }
    if (!holds(token_file)) {
      Key token;
      system_entropy(token);
      write_file_atomically(path_ / token_file, bytes_of(key_to_text(token) + "\n"), FileAccess::owner_only);
    }
  } catch (const Error& error) {
    refuse_unwritable(path_, error.what());
  }
}

void DataFolder::check() const {
  if (holds(key_file)) std::ignore = key();
  if (holds(token_file)) std::ignore = admin_token();
  std::ignore = bans();

  // A missing folder is made in the nearest one that is there.
  std::filesystem::path nearest = absolute(path_);
  while (access(nearest.c_str(), F_OK) != 0 && errno == ENOENT) nearest = nearest.parent_path();
  if (access((nearest / ".").c_str(), W_OK) != 0) {
    refuse_unwritable(path_, fmt::format("Cannot write in {}: {}.", nearest.string(), std::strerror(errno)));
  }
}

KeyPair DataFolder::key() const {
  const std::filesystem::path path = path_ / key_file;
  const toml::table table = read_stored(path);
  const std::optional<Key> secret = key_from_text(stored_text(path, table, "secret"));
  if (!secret) refuse_stored(path, *table.get("secret"), "this is not a key");
  return KeyPair::from_secret(*secret);
}

std::string DataFolder::admin_token() const {
  const std::filesystem::path path = path_ / token_file;
  std::string token = clean_text(text_of(read_file(path, 200)), 200);
  if (token.size() < min_token_bytes) {
    throw Error("{} needs {} characters or more; delete it to get a new token", path.string(), min_token_bytes);
  }
  return token;
}

ServerIdentity DataFolder::identity() const {
  if (!holds(key_file)) {
    throw Error("{} is no server's data folder; name the right one with --data-dir", path_.string());
  }
  return {key(), admin_token()};
}

std::vector<Ban> DataFolder::bans() const {
  if (!holds(bans_file)) return {};
  const std::filesystem::path path = path_ / bans_file;
  const toml::table table = read_stored(path);
  refuse_misspelt_keys(path, table, {"version", "ban"});
  const toml::node* entries = table.get("ban");
  if (entries == nullptr) return {};
  if (!entries->is_array()) refuse_stored(path, *entries, "each ban needs the heading [[ban]]");

  std::vector<Ban> bans;
  for (const toml::node& entry : *entries->as_array()) {
    if (entry.is_table()) refuse_misspelt_keys(path, *entry.as_table(), {"address", "name", "until"});
    const std::optional<Address> address = Address::parse(stored_text(path, entry, "address"));
    if (!address) refuse_stored(path, entry, "this ban's address is not an IP address");
    const auto until = entry.at_path("until");
    if (until && !until.is_integer()) refuse_stored(path, entry, "'until' needs seconds since 1970, or 0 for ever");
    bans.push_back({*address, entry.at_path("name").value_or(""), entry.at_path("reason").value_or(""),
                    until.value_or(std::int64_t{0})});
  }
  return bans;
}

void DataFolder::change_bans(const std::vector<Ban>& before, const std::vector<Ban>& after) const {
  const auto whole = [](const Ban& ban) { return std::tuple(ban.address.ip, ban.name, ban.until); };
  const auto address = [](const Ban& ban) { return ban.address.ip; };
  const std::vector<Ban> lifted = bans_without(before, after, whole);
  const std::vector<Ban> added = bans_without(after, before, whole);

  const FileLock lock = wait_for_lock(path_ / bans_lock_file);
  std::vector<Ban> merged = bans_without(bans_without(bans(), lifted, whole), added, address);
  merged.insert(merged.end(), added.begin(), added.end());
  toml::array entries;
  for (const Ban& ban : merged) {
    entries.push_back(toml::table{
        {"address", ban.address.ip_string()}, {"name", ban.name}, {"reason", ban.reason}, {"until", ban.until}});
  }
  write_stored(path_ / bans_file, toml::table{{"ban", std::move(entries)}});
}

std::string DataFolder::address() const {
  if (!holds(address_file)) throw Error("no server has run in {}; give the server's address", path_.string());
  return stored_text(path_ / address_file, read_stored(path_ / address_file), "address");
}

void DataFolder::save_address(const std::string& address) const {
  write_stored(path_ / address_file, toml::table{{"address", address}});
}

}  // namespace gridfire
