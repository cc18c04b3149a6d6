#pragma once

#include <filesystem>
#include <vector>

#include "server/db/sqlite.hpp"
#include "server/host/host_settings.hpp"

namespace gridfire {

/// Whose a saved campaign is. Servers that run on one port at once, in containers say, are numbered from 1.
struct SaveSlot {
  std::uint16_t port = 0;
  int number = 1;

  friend bool operator==(SaveSlot, SaveSlot) = default;
};

/// Only an `open` save is gone on from. The last few of the others are kept, and can be opened again.
enum class SaveState : std::uint8_t { open, replaced, won };
constexpr std::array<std::string_view, 3> save_state_names{"open", "replaced", "won"};

/// A slot has one open save for each first map. Its maps are named so that they load in any later run.
struct SaveRecord {
  std::int64_t id = 0;
  SaveSlot slot;
  SaveState state = SaveState::open;
  std::int64_t time = 0;  ///< Seconds since 1970.
  CampaignSave save;
};

/// What servers keep in gridfire.db. Any number of processes may have it open. Every call may wait for the disk, and
/// throws `Error`.
class Database {
 public:
  /// Each slot keeps this many replaced saves, and as many won ones.
  static constexpr int closed_saves_kept = 8;
  /// Past this many open saves in a slot, the oldest counts as replaced.
  static constexpr int most_open_saves = 64;

  /// The file of a new database, for the caller to write atomically. An empty file is then always a damaged one.
  static Bytes blank();

  /// Refuses a file that is damaged or from a later release, and leaves it as it is.
  explicit Database(const std::filesystem::path& path);

  void expect_writable() const { sql_.expect_writable(); }
  /// Brings the tables of an earlier release up to date.
  void migrate();
  /// Until it is, only its saves can be read.
  bool is_migrated();
  /// Each change below must be made in one.
  void transaction(const std::function<void()>& action) { sql_.transaction(action); }
  /// Whether another connection has written since the last call.
  bool changed_by_another();
  Bytes serialize() { return sql_.serialize(); }

  /// Gives the rules that last past `now`, and the known identities.
  StoredAccess access(std::int64_t now);
  /// If the subject has a rule of that kind already, the later end holds, and whatever is empty keeps its old value.
  void add_rule(const AccessRule& rule);
  void lift_rule(RuleKind kind, const Subject& subject);
  void remember(const KnownIdentity& known);
  /// Drops the rules that have ended, and the identities past the limit.
  void forget_what_has_ended(std::int64_t now);

  void add_result(const MatchResult& result);
  /// The newest is first.
  std::vector<MatchResult> results(std::int64_t most);

  /// The last one written is first.
  std::vector<SaveRecord> saves();
  /// Writes over the slot's open save of the same first map. The record's id is ignored.
  void write_save(const SaveRecord& record);
  /// Keeps the open save of that first map, if there is one, as replaced.
  void replace_save(SaveSlot slot, const std::string& first_map);
  /// Makes a save the one that its slot goes on from.
  void reopen_save(std::int64_t id);

 private:
  void prune_saves(SaveSlot slot);

  Sqlite sql_;
  std::int64_t data_version_ = -1;
};

}  // namespace gridfire
