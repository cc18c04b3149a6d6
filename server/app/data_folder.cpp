#include "server/app/data_folder.hpp"

#include <unistd.h>

#include <cstring>
#include <set>
#include <sstream>
#include <thread>

#include "common/core/error.hpp"
#include "common/io/files.hpp"
#include "common/io/system.hpp"
#include "server/app/toml_file.hpp"

namespace gridfire {
namespace {

constexpr std::string_view key_file = "key.toml";
constexpr std::string_view token_file = "admin-token";
constexpr std::string_view bans_file = "bans.toml";
constexpr std::string_view bans_lock_file = "bans.lock";
constexpr std::string_view campaign_file = "campaign.toml";
constexpr std::string_view address_file = "address.toml";

constexpr int stored_version = 1;
constexpr std::size_t max_stored_bytes = 2 * max_campaign_bytes;
constexpr std::size_t min_token_bytes = 16;

toml::table read_stored(const std::filesystem::path& path) {
  toml::table table = read_toml_file(path, max_stored_bytes);
  if (table["version"] != stored_version) {
    throw Error("{} does not say 'version = {}'; it is damaged or from a later release of Gridfire", path.string(),
                stored_version);
  }
  return table;
}

void write_stored(const std::filesystem::path& path, toml::table table) {
  table.insert("version", stored_version);
  std::ostringstream text;
  text << table << '\n';
  write_file_atomically(path, bytes_of(text.str()), FileAccess::owner_only);
}

[[noreturn]] void refuse_stored(const std::filesystem::path& path, const toml::node& node, std::string_view need) {
  throw Error("{}:{}: {}; mend the file, or restore it from a backup", path.string(), node.source().begin.line, need);
}

std::string stored_text(const std::filesystem::path& path, const toml::node& table, std::string_view name) {
  const std::optional<std::string> text = table.at_path(name).value<std::string>();
  if (!text) refuse_stored(path, table, fmt::format("'{}' is missing", name));
  return *text;
}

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

std::vector<Ban> bans_without(std::vector<Ban> bans, const std::vector<Ban>& others, auto key_of) {
  std::set<decltype(key_of(Ban{}))> keys;
  for (const Ban& ban : others) keys.insert(key_of(ban));
  std::erase_if(bans, [&](const Ban& ban) { return keys.contains(key_of(ban)); });
  return bans;
}

}  // namespace

bool DataFolder::holds(std::string_view name) const {
  // Where it cannot be told, reading the file gives the reason.
  std::error_code ignored;
  return status(path_ / name, ignored).type() != std::filesystem::file_type::not_found;
}

void DataFolder::prepare() const {
  try {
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
  if (!holds(key_file))
    throw Error("{} is no server's data folder; name the right one with --data-dir", path_.string());
  return {key(), admin_token()};
}

std::vector<Ban> DataFolder::bans() const {
  if (!holds(bans_file)) return {};
  const std::filesystem::path path = path_ / bans_file;
  const toml::table table = read_stored(path);
  const toml::node* entries = table.get("ban");
  if (entries == nullptr) return {};
  if (!entries->is_array()) refuse_stored(path, *entries, "each ban needs the heading [[ban]]");

  std::vector<Ban> bans;
  for (const toml::node& entry : *entries->as_array()) {
    const std::optional<Address> address = Address::parse(stored_text(path, entry, "address"));
    if (!address) refuse_stored(path, entry, "this ban's address is not an IP address");
    const auto until = entry.at_path("until");
    if (until && !until.is_integer()) refuse_stored(path, entry, "'until' needs seconds since 1970, or 0 for ever");
    bans.push_back({*address, entry.at_path("name").value_or(""), until.value_or(std::int64_t{0})});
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
    entries.push_back(toml::table{{"address", ban.address.ip_string()}, {"name", ban.name}, {"until", ban.until}});
  }
  write_stored(path_ / bans_file, toml::table{{"ban", std::move(entries)}});
}

std::optional<SavedCampaign> DataFolder::campaign() const {
  if (!holds(campaign_file)) return std::nullopt;
  const std::filesystem::path path = path_ / campaign_file;
  const toml::table table = read_stored(path);
  const std::string progress = stored_text(path, table, "progress");
  return SavedCampaign{stored_text(path, table, "map"),
                       blaming(path.string(), [&] { return parse_campaign(progress); })};
}

void DataFolder::save_campaign(const SavedCampaign& campaign) const {
  const std::filesystem::path path = path_ / campaign_file;
  std::error_code error;
  if (campaign.map.empty()) {
    remove(path, error);
    if (error) throw Error("cannot remove {}: {}", path.string(), error.message());
    return;
  }
  write_stored(path, toml::table{{"map", campaign.map}, {"progress", to_text(campaign.progress)}});
}

std::string DataFolder::address() const {
  if (!holds(address_file)) throw Error("no server has run in {}; give the server's address", path_.string());
  return stored_text(path_ / address_file, read_stored(path_ / address_file), "address");
}

void DataFolder::save_address(const std::string& address) const {
  write_stored(path_ / address_file, toml::table{{"address", address}});
}

}  // namespace gridfire
