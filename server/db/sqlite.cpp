#include "server/db/sqlite.hpp"

#include <sqlite3.h>

#include "common/core/error.hpp"
#include "common/core/overloaded.hpp"
#include "common/core/text.hpp"

namespace gridfire {
namespace {

/// Another server's write takes four syncs, and a slow disk may need seconds for each.
constexpr int busy_timeout_ms = 20'000;

}  // namespace

std::int64_t SqlRow::number(int column) const { return sqlite3_column_int64(statement_, column); }

ByteView SqlRow::bytes(int column) const {
  const auto* start = static_cast<const std::uint8_t*>(sqlite3_column_blob(statement_, column));
  return {start, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

Sqlite::Sqlite() { open(":memory:"); }

Sqlite::Sqlite(const std::filesystem::path& path, std::string cure_for_damage)
    : name_(path.string()), cure_for_damage_(std::move(cure_for_damage)) {
  // A relative path could be taken for a URI.
  open(std::filesystem::absolute(path).string());
  sqlite3_busy_timeout(connection_.get(), busy_timeout_ms);
  // The default rollback journal leaves one file at rest, and opens on a full disk. EXTRA makes each commit durable.
  script("PRAGMA synchronous = EXTRA");
}

void Sqlite::open(const std::string& name) {
  sqlite3* opened = nullptr;
  const int result = sqlite3_open_v2(name.c_str(), &opened, SQLITE_OPEN_READWRITE, nullptr);
  connection_ = {opened, sqlite3_close};
  expect_ok(result);
  // A container's root may be read-only, and have no folder for temporary files.
  script("PRAGMA temp_store = MEMORY");
}

void Sqlite::script(const std::string& sql) {
  expect_ok(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

void Sqlite::run(std::string_view sql, Values values, const std::function<void(const SqlRow&)>& take_row) {
  sqlite3_stmt* statement = nullptr;
  expect_ok(sqlite3_prepare_v2(connection_.get(), sql.data(), static_cast<int>(sql.size()), &statement, nullptr));
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(statement, sqlite3_finalize);
  int index = 0;
  // A null pointer would bind NULL in place of an empty value.
  const Overloaded bind{[&](std::int64_t number) { return sqlite3_bind_int64(statement, ++index, number); },
                        [&](std::string_view text) {
                          return sqlite3_bind_text64(statement, ++index, text.empty() ? "" : text.data(), text.size(),
                                                     SQLITE_STATIC, SQLITE_UTF8);
                        },
                        [&](ByteView bytes) {
                          return sqlite3_bind_blob64(statement, ++index, bytes.empty() ? "" : text_of(bytes).data(),
                                                     bytes.size(), SQLITE_STATIC);
                        }};
  for (const auto& value : values) expect_ok(std::visit(bind, value));
  for (int result = sqlite3_step(statement); result != SQLITE_DONE; result = sqlite3_step(statement)) {
    if (result != SQLITE_ROW) expect_ok(result);
    if (take_row) take_row(SqlRow(statement));
  }
}

std::int64_t Sqlite::number(std::string_view sql, Values values) {
  std::int64_t value = 0;
  run(sql, values, [&](const SqlRow& row) { value = row.number(0); });
  return value;
}

void Sqlite::transaction(const std::function<void()>& action) {
  script("BEGIN IMMEDIATE");
  try {
    action();
    script("COMMIT");
  } catch (...) {
    // This fails harmlessly if the error has ended the transaction already.
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

void Sqlite::check(std::int32_t application_id) {
  if (number("PRAGMA application_id") != application_id) refuse_as_damaged("it is empty, or another kind of file");
  run("PRAGMA integrity_check(1)", {}, [&](const SqlRow& row) {
    if (row.text(0) != "ok") refuse_as_damaged(row.text(0));
  });
}

void Sqlite::expect_writable() const {
  if (sqlite3_db_readonly(connection_.get(), "main") != 0) expect_ok(SQLITE_READONLY);
}

void Sqlite::refuse_as_damaged(std::string_view detail) const {
  throw Error("{} is damaged ({}), and is left as it is. {}", name_, clean_text(detail, 200), cure_for_damage_);
}

Bytes Sqlite::serialize() {
  // Reading inside a transaction keeps writers out until every page is copied.
  script("BEGIN; SELECT count(*) FROM sqlite_schema");
  sqlite3_int64 size = 0;
  const std::unique_ptr<std::uint8_t, void (*)(void*)> image(sqlite3_serialize(connection_.get(), "main", &size, 0),
                                                             sqlite3_free);
  script("COMMIT");
  if (!image) throw std::bad_alloc();
  return {image.get(), image.get() + size};
}

void Sqlite::expect_ok(int result) const {
  const char* const words = sqlite3_errmsg(connection_.get());
  switch (result) {
    case SQLITE_OK:
      return;
    case SQLITE_NOMEM:
      throw std::bad_alloc();
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_ERROR:  // A table or a column is missing.
      refuse_as_damaged(words);
    case SQLITE_FULL:
      throw Error("Cannot write {}: the disk is full. Free some space on it.", name_);
    case SQLITE_READONLY:
      throw Error("Cannot write {}: it or its folder is read-only. Make both writable for this user.", name_);
    case SQLITE_BUSY:
      throw Error("Another program has kept {} locked for {} s. Close that program.", name_, busy_timeout_ms / 1000);
    default:
      const int cause = sqlite3_system_errno(connection_.get());
      throw Error(
          "Cannot use {}: {}. Check that the disk has space, and that this user may write the file and its folder.",
          name_, cause == 0 ? words : std::generic_category().message(cause));
  }
}

}  // namespace gridfire
