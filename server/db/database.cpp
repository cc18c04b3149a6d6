#include "server/db/database.hpp"

#include "common/core/error.hpp"
#include "common/core/origin.hpp"

namespace gridfire {
namespace {

constexpr std::int32_t database_application_id = 0x47464442;  // "GFDB"

/// A database of version N has been through the first N of these. A released one is never edited: add another.
constexpr std::array schema_migrations{R"(
  CREATE TABLE bans (
    address TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    reason TEXT NOT NULL,
    until INTEGER NOT NULL  -- Seconds since 1970, or 0 for ever.
  );
  CREATE TABLE saves (
    id INTEGER PRIMARY KEY,
    port INTEGER NOT NULL,
    slot INTEGER NOT NULL,
    state TEXT NOT NULL,
    serial INTEGER NOT NULL,  -- Orders the writes, whatever the clock does.
    time INTEGER NOT NULL,
    first_map TEXT NOT NULL,
    map TEXT NOT NULL,
    progress TEXT NOT NULL
  );
  CREATE UNIQUE INDEX open_saves ON saves (port, slot, first_map) WHERE state = 'open';
)"};

constexpr std::string_view next_serial = "(SELECT coalesce(max(serial), 0) + 1 FROM saves)";

void apply_migrations(Sqlite& sql) {
  if (sql.number("PRAGMA user_version") == std::ssize(schema_migrations)) return;
  sql.transaction([&] {
    for (const char* step : std::span(schema_migrations).subspan(sql.number("PRAGMA user_version"))) sql.script(step);
    sql.script(fmt::format("PRAGMA user_version = {}", schema_migrations.size()));
  });
}

}  // namespace

Bytes Database::blank() {
  Sqlite sql;
  sql.script(fmt::format("PRAGMA application_id = {}", database_application_id));
  apply_migrations(sql);
  return sql.serialize();
}

Database::Database(const std::filesystem::path& path)
    : sql_(path,
           "Bring back a backup with gridfire-server restore, or move the file away to start without bans and saves.") {
  sql_.check(database_application_id);
  const std::int64_t version = sql_.number("PRAGMA user_version");
  if (version < 1) sql_.refuse_as_damaged("it has no version");
  if (version > std::ssize(schema_migrations)) {
    throw Error("{} is from a later release of Gridfire, and is left as it is. Run that release, or restore a backup.",
                path.string());
  }
}

void Database::migrate() { apply_migrations(sql_); }

bool Database::changed_by_another() {
  const std::int64_t version = sql_.number("PRAGMA data_version");
  return std::exchange(data_version_, version) != version;
}

std::vector<Ban> Database::bans(std::int64_t now) {
  std::vector<Ban> bans;
  sql_.run("SELECT address, name, reason, until FROM bans WHERE until = 0 OR until > ?1 ORDER BY rowid", {now},
           [&](const SqlRow& row) {
             const std::optional<Address> address = Address::parse(row.text(0));
             if (!address) sql_.refuse_as_damaged(fmt::format("the ban on '{}' names no IP address", row.text(0)));
             bans.push_back({.address = *address, .name = row.text(1), .reason = row.text(2), .until = row.number(3)});
           });
  return bans;
}

void Database::add_ban(const Ban& ban) {
  // Another server, or an earlier entry of an imported file, may have given a reason that this ban does not hold.
  sql_.run(R"(INSERT INTO bans VALUES (?1, ?2, ?3, ?4) ON CONFLICT (address) DO UPDATE SET
                name = iif(?2 = '', name, ?2),
                reason = CASE WHEN instr(reason, ?3) THEN reason WHEN instr(?3, reason) THEN ?3
                              ELSE reason || '; ' || ?3 END,
                until = iif(until = 0 OR ?4 = 0, 0, max(until, ?4)))",
           {Origin(ban.address).prefix().ip_string(), ban.name, ban.reason, ban.until});
}

void Database::lift_ban(const Address& address) {
  sql_.run("DELETE FROM bans WHERE address = ?1", {Origin(address).prefix().ip_string()});
}

void Database::forget_ended_bans(std::int64_t now) {
  sql_.run("DELETE FROM bans WHERE until != 0 AND until <= ?1", {now});
}

std::vector<SaveRecord> Database::saves() {
  std::vector<SaveRecord> records;
  const auto take = [&](const SqlRow& row) {
    SaveRecord& record = records.emplace_back();
    record.id = row.number(0);
    record.slot = {static_cast<std::uint16_t>(row.number(1)), static_cast<int>(row.number(2))};
    record.state = named<SaveState>(save_state_names, row.text(3)).value_or(SaveState::replaced);
    record.time = row.number(4);
    try {
      record.save = {row.text(5), row.text(6), parse_campaign(row.text(7))};
    } catch (const Error& error) {
      sql_.refuse_as_damaged(fmt::format("save {}: {}", record.id, error.what()));
    }
  };
  sql_.run("SELECT id, port, slot, state, time, first_map, map, progress FROM saves ORDER BY serial DESC", {}, take);
  return records;
}

void Database::write_save(const SaveRecord& record) {
  const auto& [id, slot, state, time, save] = record;
  const std::int64_t row =
      sql_.number(fmt::format(R"(INSERT INTO saves VALUES (NULL, ?1, ?2, 'open', {}, ?3, ?4, ?5, ?6)
                     ON CONFLICT (port, slot, first_map) WHERE state = 'open' DO UPDATE SET
                       serial = excluded.serial, time = ?3, map = ?5, progress = ?6
                     RETURNING id)",
                              next_serial),
                  {slot.port, slot.number, time, save.first_map, save.map, to_text(save.progress)});
  sql_.run("UPDATE saves SET state = ?2 WHERE id = ?1", {row, save_state_names[static_cast<std::size_t>(state)]});
  prune_saves(slot);
}

void Database::replace_save(SaveSlot slot, const std::string& first_map) {
  sql_.run(fmt::format(R"(UPDATE saves SET state = 'replaced', serial = {}
                          WHERE port = ?1 AND slot = ?2 AND first_map = ?3 AND state = 'open')",
                       next_serial),
           {slot.port, slot.number, first_map});
}

void Database::reopen_save(std::int64_t id) {
  const std::vector<SaveRecord> records = saves();
  const auto record = std::ranges::find(records, id, &SaveRecord::id);
  if (record == records.end()) throw Error("there is no save {}; gridfire-server saves lists them", id);
  replace_save(record->slot, record->save.first_map);
  sql_.run(fmt::format("UPDATE saves SET state = 'open', serial = {} WHERE id = ?1", next_serial), {id});
}

void Database::prune_saves(SaveSlot slot) {
  const auto past_the_newest = [](std::string_view which) {
    return fmt::format(
        "id IN (SELECT id FROM saves WHERE port = ?1 AND slot = ?2 AND {} ORDER BY serial DESC LIMIT -1 OFFSET ?3)",
        which);
  };
  sql_.run(fmt::format("UPDATE saves SET state = 'replaced', serial = {} WHERE {}", next_serial,
                       past_the_newest("state = 'open'")),
           {slot.port, slot.number, most_open_saves});
  sql_.run("DELETE FROM saves WHERE " + past_the_newest("state != 'open'"),
           {slot.port, slot.number, closed_saves_kept});
}

}  // namespace gridfire
