#include "server/db/database.hpp"

#include "common/core/error.hpp"
#include "server/db/results.hpp"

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
)",
                                       R"(
  CREATE TABLE rules (
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,  -- An address, a range, or "id:" and a key.
    name TEXT NOT NULL,
    reason TEXT NOT NULL,
    until INTEGER NOT NULL,
    author TEXT NOT NULL,
    since INTEGER NOT NULL,
    origin TEXT NOT NULL,  -- Where the player was, or nothing.
    UNIQUE (kind, subject)
  );
  INSERT INTO rules SELECT 'ban', address, name, reason, until, '', 0, '' FROM bans ORDER BY rowid;
  DROP TABLE bans;
  CREATE TABLE identities (identity BLOB PRIMARY KEY, last_seen INTEGER NOT NULL) WITHOUT ROWID;
  CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    time INTEGER NOT NULL,
    server TEXT NOT NULL,
    mode TEXT NOT NULL,
    map TEXT NOT NULL,
    winner TEXT NOT NULL
  );
  CREATE TABLE result_rows (
    id INTEGER PRIMARY KEY,  -- Within a result, the best is first.
    result INTEGER NOT NULL,
    name TEXT NOT NULL,
    identity TEXT NOT NULL,  -- Nothing for a bot.
    team TEXT NOT NULL,
    score INTEGER NOT NULL,
    kills INTEGER NOT NULL,
    deaths INTEGER NOT NULL,
    gone INTEGER NOT NULL
  );
  CREATE INDEX rows_of_results ON result_rows (result);
)"};

constexpr std::string_view next_serial = "(SELECT coalesce(max(serial), 0) + 1 FROM saves)";

std::string_view name_of_kind(RuleKind kind) { return rule_kind_names[static_cast<std::size_t>(kind)]; }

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

bool Database::is_migrated() { return sql_.number("PRAGMA user_version") == std::ssize(schema_migrations); }

bool Database::changed_by_another() {
  const std::int64_t version = sql_.number("PRAGMA data_version");
  return std::exchange(data_version_, version) != version;
}

StoredAccess Database::access(std::int64_t now) {
  StoredAccess stored;
  const auto take_rule = [&](const SqlRow& row) {
    const std::optional<RuleKind> kind = named<RuleKind>(rule_kind_names, row.text(0));
    const std::optional<Subject> subject = parse_subject(row.text(1));
    if (!kind || !subject)
      sql_.refuse_as_damaged(fmt::format("the {} on '{}' names no IP address or key", row.text(0), row.text(1)));
    const std::optional<Address> origin = Address::parse(row.text(7));
    stored.rules.push_back({*subject, row.text(2), row.text(3), row.number(4), *kind, row.text(5), row.number(6),
                            origin ? std::optional(Origin(*origin)) : std::nullopt});
  };
  sql_.run("SELECT * FROM rules WHERE until = 0 OR until > ?1 ORDER BY rowid", {now}, take_rule);
  sql_.run("SELECT identity, last_seen FROM identities ORDER BY identity", {}, [&](const SqlRow& row) {
    if (row.bytes(0).size() != sizeof(Identity)) sql_.refuse_as_damaged("a known identity is no key");
    stored.known.push_back({.last_seen = row.number(1)});
    std::ranges::copy(row.bytes(0), stored.known.back().identity.begin());
  });
  return stored;
}

void Database::add_rule(const AccessRule& rule) {
  // Another server, or an earlier entry of an imported file, may have given a reason that this rule does not hold.
  sql_.run(R"(INSERT INTO rules VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT (kind, subject) DO UPDATE SET
                name = iif(?3 = '', name, ?3),
                reason = CASE WHEN instr(reason, ?4) THEN reason WHEN instr(?4, reason) THEN ?4
                              ELSE reason || '; ' || ?4 END,
                until = iif(until = 0 OR ?5 = 0, 0, max(until, ?5)),
                author = iif(?6 = '', author, ?6), since = max(since, ?7), origin = iif(?8 = '', origin, ?8))",
           {name_of_kind(rule.kind), subject_text(rule.subject), rule.name, rule.reason, rule.until, rule.author,
            rule.since, rule.origin ? rule.origin->prefix().ip_string() : std::string()});
}

void Database::lift_rule(RuleKind kind, const Subject& subject) {
  sql_.run("DELETE FROM rules WHERE kind = ?1 AND subject = ?2", {name_of_kind(kind), subject_text(subject)});
}

void Database::remember(const KnownIdentity& known) {
  sql_.run("INSERT OR REPLACE INTO identities VALUES (?1, ?2)", {ByteView(known.identity), known.last_seen});
}

void Database::forget_what_has_ended(std::int64_t now) {
  sql_.run("DELETE FROM rules WHERE until != 0 AND until <= ?1", {now});
  const std::int64_t excess = sql_.number("SELECT count(*) FROM identities") - std::int64_t{most_known_identities};
  if (excess <= 0) return;
  sql_.run("DELETE FROM identities WHERE identity IN (SELECT identity FROM identities ORDER BY last_seen LIMIT ?1)",
           {excess});
}

void Database::add_result(const MatchResult& result) { insert_result(sql_, result); }

std::vector<MatchResult> Database::results(std::int64_t most) { return select_results(sql_, most); }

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
  for (const std::string_view closed : {"state = 'won'", "state NOT IN ('open', 'won')"})
    sql_.run("DELETE FROM saves WHERE " + past_the_newest(closed), {slot.port, slot.number, closed_saves_kept});
}

}  // namespace gridfire
