#include "server/db/backup.hpp"

#include <fmt/chrono.h>
#include <sodium.h>

#include <algorithm>

#include "common/core/error.hpp"
#include "common/store/toml_file.hpp"
#include "server/db/data_folder.hpp"
#include "server/db/legacy_files.hpp"

namespace gridfire {
namespace {

namespace fs = std::filesystem;

constexpr std::int32_t backup_application_id = 0x4746424b;  // "GFBK"
constexpr int backup_version = 1;

// A restore goes through these folders inside the data folder. Each step is one rename, so the names that exist say how
// far it got. From `verified` on, the next start finishes it.
constexpr std::string_view unpacking_name = ".restore-unpacking";
constexpr std::string_view verified_name = ".restore-verified";
constexpr std::string_view installing_name = ".restore-installing";
constexpr std::string_view replaced_name = ".restore-replaced";

/// Whether a name in the data folder is part of what a server keeps.
bool is_server_state(const std::string& name) {
  return name == DataFolder::key_name || name == DataFolder::token_name || name == DataFolder::database_name ||
         name == DataFolder::maps_name || is_legacy_file(name);
}

std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder))
    names.push_back(entry.path().filename().string());
  std::ranges::sort(names);
  return names;
}

Digest file_hash(std::string_view name, ByteView bytes) {
  Digest name_hash{};
  Digest hash{};
  crypto_generichash(name_hash.data(), name_hash.size(), bytes_of(name).data(), name.size(), nullptr, 0);
  crypto_generichash(hash.data(), hash.size(), bytes.data(), bytes.size(), name_hash.data(), name_hash.size());
  return hash;
}

Sqlite open_backup(const fs::path& file) {
  if (!fs::is_regular_file(file)) throw Error("there is no file {}; check its name and folder", file.string());
  Sqlite backup(file, "Give a file that gridfire-server backup wrote. A tar archive is unpacked with tar.");
  backup.check(backup_application_id);
  if (backup.number("PRAGMA user_version") > backup_version) {
    throw Error("{} is from a later release of Gridfire. Restore it with that release.", file.string());
  }
  return backup;
}

void refuse_to_replace_other_files(const fs::path& file) {
  if (!file_exists(file)) return;
  if (fs::is_directory(file)) throw Error("{} is a folder; name the file to write", file.string());
  // A script may have made an empty file for the purpose.
  if (fs::is_regular_file(file) && fs::is_empty(file)) return;
  try {
    open_backup(file);
  } catch (const Error&) {
    throw Error("{} exists and is not a backup, so it is left as it is; choose another name", file.string());
  }
}

/// Another server's backup may hold the only copy of its key.
void refuse_to_replace_other_key(const fs::path& file, const PublicKey& key) {
  if (!file_exists(file) || fs::is_empty(file)) return;
  std::optional<Key> secret;
  open_backup(file).run("SELECT bytes FROM files WHERE name = ?1", {DataFolder::key_name}, [&](const SqlRow& row) {
    secret = key_from_text(parse_toml(row.text(0), file.string())["secret"].value_or(""));
  });
  if (!secret || KeyPair::from_secret(*secret).public_key != key) {
    throw Error("{} is the backup of a server with another key, so it is left as it is; choose another name",
                file.string());
  }
}

class BackupWriter {
 public:
  explicit BackupWriter(fs::path folder) : folder_(std::move(folder)) {
    sql_.script(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; CREATE TABLE files (name TEXT UNIQUE, hash "
                    "BLOB, bytes BLOB)",
                    backup_application_id, backup_version));
  }

  /// Adds a file, or a folder with all that it holds. Links are followed.
  void add(const fs::path& name, int depth = 0) {
    const fs::path path = folder_ / name;
    if (name == DataFolder::database_name) return add_file(name, Database(path).serialize());
    if (fs::is_regular_file(path)) return add_file(name, read_file(path, max_backup_bytes));
    if (!fs::is_directory(path)) return;
    if (depth > max_backup_depth) {
      throw Error("{} is more than {} folders deep, which is the limit for a backup", path.string(), max_backup_depth);
    }
    for (const std::string& inner : names_in(path)) add(name / inner, depth + 1);
  }

  [[nodiscard]] std::size_t files() const { return files_; }
  Bytes finish() { return sql_.serialize(); }

 private:
  void add_file(const fs::path& name, ByteView bytes) {
    bytes_ += bytes.size();
    if (++files_ > max_backup_files || bytes_ > max_backup_bytes) {
      throw Error("a backup holds at most {} files and {} MiB; move what no map uses out of {}", max_backup_files,
                  max_backup_bytes >> 20, (folder_ / DataFolder::maps_name).string());
    }
    const std::string text = name.generic_string();
    sql_.run("INSERT INTO files VALUES (?1, ?2, ?3)", {text, file_hash(text, bytes), bytes});
  }

  fs::path folder_;
  Sqlite sql_;
  std::size_t files_ = 0;
  std::size_t bytes_ = 0;
};

/// Writes the backup's files into the new folder `target`, and throws unless a server could start on them.
void unpack_backup(Sqlite& backup, const fs::path& target) {
  if (backup.number("SELECT count(*) > ?1 OR total(length(bytes)) > ?2 FROM files",
                    {std::int64_t{max_backup_files}, std::int64_t{max_backup_bytes}}) != 0) {
    backup.refuse_as_damaged("it holds more than a backup may");
  }
  make_private_folder(target);
  backup.run("SELECT name, hash, bytes FROM files", {}, [&](const SqlRow& row) {
    const std::string text = row.text(0);
    const fs::path name(text);
    const bool inside = !name.empty() && is_server_state(name.begin()->string()) && std::ranges::count(name, "..") == 0;
    if (!inside || !std::ranges::equal(row.bytes(1), file_hash(text, row.bytes(2)))) {
      backup.refuse_as_damaged(fmt::format("its copy of {} has changed", text));
    }
    write_new_file(target / name, row.bytes(2));
  });
  if (!file_exists(target / DataFolder::key_name)) backup.refuse_as_damaged("it holds no key");
  DataFolder(target).check([](Severity, std::string_view) {});
}

}  // namespace

BackupReport write_backup(const fs::path& folder, const fs::path& file) {
  refuse_to_replace_other_files(file);
  const fs::path inside =
      fs::weakly_canonical(fs::absolute(file)).lexically_relative(fs::weakly_canonical(fs::absolute(folder)));
  if (!inside.empty() && is_server_state(inside.begin()->string())) {
    throw Error("{} is among the files that are to be backed up; choose another place", file.string());
  }
  if (!fs::is_directory(folder)) DataFolder(folder).expect_a_server();

  BackupWriter writer(folder);
  BackupReport report;
  FolderLocks(folder).exclusively([&] {
    finish_restore(folder);
    // A backup with a damaged key would be found out only when it is needed.
    const ServerIdentity identity = DataFolder(folder).identity();
    refuse_to_replace_other_key(file, identity.key.public_key);
    for (const std::string& name : names_in(folder)) {
      if (is_server_state(name)) {
        writer.add(name);
      } else if (!name.starts_with('.') && !DataFolder::is_by_product(name) && name != inside) {
        report.left_out.push_back(name);
      }
    }
  });
  report.files = writer.files();
  write_file_atomically(file, writer.finish(), FileAccess::owner_only);
  return report;
}

std::optional<fs::path> restore_backup(const fs::path& file, const fs::path& folder) {
  Sqlite backup = open_backup(file);
  make_private_folder(folder);
  const FolderLocks locks(folder);
  std::optional<fs::path> kept;
  locks.exclusively([&] {
    if (locks.marked_by_another(DataFolder::in_use_mark)) {
      throw Error("{} is in use by a running server; stop every server that uses it, and try again", folder.string());
    }
    finish_restore(folder);
    const fs::path unpacked = folder / unpacking_name;
    try {
      unpack_backup(backup, unpacked);
      // The server may run as another user than whoever restores.
      for (const fs::directory_entry& entry : fs::recursive_directory_iterator(unpacked)) copy_owner(folder, entry);
      copy_owner(folder, unpacked);
      sync_file_system(folder);
    } catch (...) {
      std::error_code ignored;
      fs::remove_all(unpacked, ignored);
      throw;
    }
    move_file(unpacked, folder / verified_name);
    kept = finish_restore(folder);
  });
  return kept;
}

std::optional<fs::path> finish_restore(const fs::path& folder) {
  const fs::path replaced = folder / replaced_name;
  fs::remove_all(folder / unpacking_name);
  if (file_exists(folder / verified_name)) {
    for (const std::string& name : names_in(folder)) {
      if (!is_server_state(name) && name != journal_of(DataFolder::database_name)) continue;
      make_private_folder(replaced);
      copy_owner(folder, replaced);
      move_file(folder / name, replaced / name);
    }
    sync_folder(folder);
    move_file(folder / verified_name, folder / installing_name);
  }
  if (const fs::path installing = folder / installing_name; file_exists(installing)) {
    for (const std::string& name : names_in(installing)) move_file(installing / name, folder / name);
    fs::remove(installing);
    sync_folder(folder);
  }
  if (!file_exists(replaced)) return std::nullopt;
  fs::path kept = unused_name(folder / fmt::format("replaced-{:%Y%m%d-%H%M%S}", fmt::gmtime(std::time(nullptr))));
  move_file(replaced, kept);
  return kept;
}

}  // namespace gridfire
