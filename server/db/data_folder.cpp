#include "server/db/data_folder.hpp"

#include "common/core/text.hpp"
#include "common/io/system.hpp"
#include "common/store/address_file.hpp"
#include "common/store/stored_file.hpp"
#include "server/db/backup.hpp"
#include "server/db/legacy_files.hpp"

namespace gridfire {
namespace {

constexpr StoredFormat key_format;
constexpr std::string_view address_name = "address.toml";
constexpr std::size_t min_token_bytes = 16;

/// Release 0.1.0 left these behind, and nothing uses them.
void remove_legacy_locks(const std::filesystem::path& folder) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    const std::string guarded = entry.path().stem().string() + ".toml";
    if (entry.path().extension() != ".lock" || entry.file_size(ignored) != 0) continue;
    if (guarded == DataFolder::key_name || is_legacy_file(guarded)) remove(entry.path(), ignored);
  }
}

}  // namespace

bool DataFolder::is_by_product(const std::string& name) {
  return name == address_name || name == journal_of(database_name) || name.ends_with(".imported") ||
         name.ends_with(".lock");
}

DataFolder::Opened DataFolder::open(const Log& log) const {
  expect_writable();
  make_private_folder(path_);
  FolderLocks locks(path_);
  std::optional<Database> database;
  // Servers that start together take turns, so they end up with one key and import each file once.
  locks.exclusively([&] {
    locks.mark(in_use_mark);
    if (const auto kept = finish_restore(path_)) {
      log(Severity::warning,
          fmt::format("Finished a restore that was cut off. What it replaced is in {}", kept->string()));
    }
    check_own_files();
    const LegacyFiles legacy = read_legacy_files(path_);
    for (const std::string& warning : legacy.warnings) log(Severity::warning, warning);
    if (holds(database_name)) database.emplace(path_ / database_name);

    remove_abandoned_drafts(path_);
    make_missing_files();
    if (!database) database.emplace(path_ / database_name);
    database->expect_writable();
    database->migrate();
    import_legacy_files(legacy, *database);
    for (const auto& path : legacy.paths)
      log(Severity::info, fmt::format("Imported {}, and renamed it", path.string()));
    remove_legacy_locks(path_);
  });
  return {std::move(locks), std::move(*database)};
}

void DataFolder::check(const Log& log) const {
  expect_writable();
  check_own_files();
  for (const std::string& warning : read_legacy_files(path_).warnings) log(Severity::warning, warning);
  if (!holds(database_name)) return;
  Database database(path_ / database_name);
  database.expect_writable();
  if (database.is_migrated()) database.access(0);
  database.saves();
}

void DataFolder::expect_writable() const {
  try {
    check_writable(path_);
  } catch (const Error& error) {
    throw Error("{} Make the data folder {} writable, or name another with --data-dir", error.what(), path_.string());
  }
}

void DataFolder::check_own_files() const {
  if (holds(key_name)) std::ignore = key();
  if (holds(token_name)) std::ignore = admin_token();
}

void DataFolder::make_missing_files() const {
  if (!holds(key_name)) {
    write_stored(path_ / key_name, key_format,
                 toml::table{{"secret", key_to_text(KeyPair::generate(system_entropy).secret)}});
  }
  if (!holds(token_name)) {
    Key token;
    system_entropy(token);
    write_file_atomically(path_ / token_name, bytes_of(key_to_text(token) + "\n"), FileAccess::owner_only);
  }
  if (holds(database_name)) return;
  // SQLite would play the journal of a database that was moved away into the new one.
  if (const std::string journal = journal_of(database_name); holds(journal)) set_aside_damaged(path_ / journal);
  write_file_atomically(path_ / database_name, Database::blank(), FileAccess::owner_only);
}

KeyPair DataFolder::key() const {
  const std::filesystem::path path = path_ / key_name;
  const toml::table table = read_stored(path, key_format).value_or(toml::table());
  const std::optional<Key> secret = key_from_text(table["secret"].value_or(""));
  if (!secret) throw Error("{}: 'secret' is not a key; mend the file, or restore it from a backup", path.string());
  return KeyPair::from_secret(*secret);
}

std::string DataFolder::admin_token() const {
  const std::filesystem::path path = path_ / token_name;
  std::string token = clean_text(text_of(read_file(path, 200)), 200);
  if (token.size() < min_token_bytes) {
    throw Error("{} needs {} characters or more; delete it to get a new token", path.string(), min_token_bytes);
  }
  return token;
}

void DataFolder::expect_a_server() const {
  if (!holds(key_name))
    throw Error("{} is no server's data folder; name the right one with --data-dir", path_.string());
}

ServerIdentity DataFolder::identity() const {
  expect_a_server();
  return {key(), admin_token()};
}

std::vector<SaveRecord> DataFolder::saves() const {
  std::vector<SaveRecord> records = read_legacy_files(path_).saves;
  std::ranges::reverse(records);
  if (holds(database_name)) std::ranges::move(Database(path_ / database_name).saves(), std::back_inserter(records));
  return records;
}

std::vector<MatchResult> DataFolder::results(std::int64_t most) const {
  if (!holds(database_name)) return {};
  Database database(path_ / database_name);
  return database.is_migrated() ? database.results(most) : std::vector<MatchResult>();
}

std::string DataFolder::address() const { return read_address_file(path_ / address_name, "server"); }

void DataFolder::save_address(const std::string& address) const { write_address_file(path_ / address_name, address); }

}  // namespace gridfire
