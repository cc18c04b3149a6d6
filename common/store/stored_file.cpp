#include "common/store/stored_file.hpp"

#include <sstream>

namespace gridfire {
namespace {

void keep_other_keys(const toml::table& old, toml::table& table) {
  for (const auto& [key, value] : old) {
    toml::node* replacement = table.get(key.str());
    if (replacement == nullptr) {
      table.insert(key.str(), value);
    } else if (value.is_table() && replacement->is_table()) {
      keep_other_keys(*value.as_table(), *replacement->as_table());
    }
  }
}

Bytes stored_bytes(const std::filesystem::path& path, std::size_t limit) {
  try {
    return read_file(path, limit);
  } catch (const Error& error) {
    // A file that is too large is damaged.
    std::error_code unknown;
    if (std::filesystem::file_size(path, unknown) > limit && !unknown) throw;
    throw UnreadableFile("{}", error.what());
  }
}

}  // namespace

std::optional<toml::table> read_stored(const std::filesystem::path& path, const StoredFormat& format) {
  if (!file_exists(path)) return std::nullopt;
  toml::table table = parse_toml(text_of(stored_bytes(path, format.max_bytes)), path.string());
  const std::int64_t version = table.contains("version") ? table["version"].value_or(std::int64_t{0}) : 1;
  if (version < 1) throw Error("{}: 'version' must be a whole number from 1", path.string());
  if (version > format.version()) {
    throw NewerFormat("{} is from a later release of Gridfire, so it is neither used nor changed.", path.string());
  }
  table.erase("version");
  for (const StoredFormat::Migration migrate : format.migrations.subspan(version - 1)) migrate(table);
  return table;
}

void write_stored(const std::filesystem::path& path, const StoredFormat& format, toml::table table) {
  try {
    if (const auto old = read_stored(path, format)) keep_other_keys(*old, table);
  } catch (const NewerFormat&) {
    throw;
  } catch (const UnreadableFile&) {
    throw;
  } catch (const Error&) {
    set_aside_damaged(path);
  }
  table.insert("version", format.version());
  std::ostringstream text;
  text << table << '\n';
  write_file_atomically(path, bytes_of(text.str()), format.access);
}

std::filesystem::path set_aside_damaged(const std::filesystem::path& path) {
  std::filesystem::path kept = unused_name(path.string() + ".damaged");
  move_file(path, kept);
  return kept;
}

std::string stored_text(const toml::node& table, std::string_view key) {
  if (const auto text = table.at_path(key).value<std::string>()) return *text;
  throw Error("line {}: '{}' needs text in quotes", std::max(table.source().begin.line, 1U), key);
}

}  // namespace gridfire
