#pragma once

// Reading and writing the game's own TOML files, where trouble is a warning and the game goes on.

#include "client/game/storage.hpp"
#include "common/store/stored_file.hpp"

namespace gridfire {

/// Takes one top-level entry, or throws `Error`. Returns whether it knows the key.
using EntryReader = std::function<bool(std::string_view key, const toml::node& value)>;

void save_entries(const std::filesystem::path& path, const StoredFormat& format, toml::table table, const Warn& warn);

enum class EntriesRead : std::uint8_t {
  as_stored,
  set_aside,   ///< The file was damaged, so what was read of it needs writing again.
  unreadable,  ///< The file may be sound, so nothing that lacks its entries may replace it.
};

EntriesRead load_entries(const std::filesystem::path& path, const StoredFormat& format, const EntryReader& read_entry,
                         const Warn& warn);

template <class Value>
Value stored_value(const toml::node& node, std::string_view kind) {
  if (const std::optional<Value> value = node.value<Value>()) return *value;
  throw Error("must be {}", kind);
}

inline int stored_count(const toml::node& value, int most) {
  const int count = value.value_or(-1);
  if (count < 0 || count > most) throw Error("must be a whole number from 0 to {}", most);
  return count;
}

inline const toml::array& stored_list(const toml::node& node) {
  if (!node.is_array()) throw Error("must be a list");
  return *node.as_array();
}

}  // namespace gridfire
