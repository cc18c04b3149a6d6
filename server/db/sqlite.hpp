#pragma once

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

#include "common/core/bytes.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace gridfire {

/// The name of the file in which SQLite keeps a write that is under way.
inline std::string journal_of(std::string_view database) { return std::string(database) + "-journal"; }

/// One row of a query. What it gives is valid until the next row.
class SqlRow {
 public:
  explicit SqlRow(sqlite3_stmt* statement) : statement_(statement) {}

  [[nodiscard]] std::int64_t number(int column) const;
  [[nodiscard]] ByteView bytes(int column) const;
  [[nodiscard]] std::string text(int column) const { return std::string(text_of(bytes(column))); }

 private:
  sqlite3_stmt* statement_;
};

/// A connection to an SQLite database, for one thread at a time. Every failure throws an `Error` that names the file,
/// the cause and the cure.
class Sqlite {
 public:
  /// Values are bound to ?1, ?2 and so on, and are never part of the SQL.
  using Values = std::initializer_list<std::variant<std::int64_t, std::string_view, ByteView>>;

  /// Opens an empty database in memory.
  Sqlite();
  /// Opens a file that exists. `cure_for_damage` ends the message if the file turns out to be damaged.
  Sqlite(const std::filesystem::path& path, std::string cure_for_damage);

  /// Runs any number of statements.
  void script(const std::string& sql);
  /// Runs one statement.
  void run(std::string_view sql, Values values = {}, const std::function<void(const SqlRow&)>& take_row = {});
  /// The first value of a statement's last row, or zero.
  std::int64_t number(std::string_view sql, Values values = {});
  /// Keeps other writers out while `action` runs, and then stores all of its changes or none.
  void transaction(const std::function<void()>& action);

  /// Reads the whole file, and throws unless it is sound and has this application id.
  void check(std::int32_t application_id);
  void expect_writable() const;
  [[noreturn]] void refuse_as_damaged(std::string_view detail) const;

  /// The database as a file would hold it, at one instant.
  Bytes serialize();

 private:
  void open(const std::string& name);
  void expect_ok(int result) const;

  std::string name_ = "the database";
  std::string cure_for_damage_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_{nullptr, nullptr};
};

}  // namespace gridfire
