#include "server/content/rules_overlay.hpp"

#include <algorithm>
#include <utility>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/rules/rules.hpp"

namespace gridfire {
namespace {

[[noreturn]] void refuse_key(std::string_view source, const toml::node& node, std::string_view why) {
  throw Error("{}:{}: {}", source, node.source().begin.line, why);
}

toml::table* table_named(toml::array& tables, const std::string& name) {
  for (toml::node& node : tables) {
    if (node.is_table() && (*node.as_table())["name"].value_or(std::string()) == name) return node.as_table();
  }
  return nullptr;
}

void fill_in(toml::table& own, const toml::table& base) {
  for (const auto& [key, value] : base) own.insert(key, value);
}

/// The base's tables come first and in their order, each changed by the file's table of the same name.
toml::array merged(toml::array& own, toml::array& base) {
  toml::array all;
  for (toml::node& node : base) {
    toml::table& table = *node.as_table();
    toml::table* change = table_named(own, table["name"].value_or(std::string()));
    if (change != nullptr) fill_in(*change, table);
    all.push_back(change != nullptr ? std::exchange(*change, {}) : table);
  }
  for (toml::node& node : own) {
    if (!node.as_table()->empty()) all.push_back(std::move(*node.as_table()));
  }
  return all;
}

toml::array chosen_weapons(const toml::node& names, std::string_view source, toml::array& weapons) {
  if (!names.is_array() || names.as_array()->empty()) {
    refuse_key(source, names, R"("only_weapons" must be a list of names, such as ["pistol", "rocket"])");
  }
  if (names.as_array()->size() > max_player_weapons) {
    refuse_key(source, names, fmt::format(R"("only_weapons" may name at most {} weapons)", max_player_weapons));
  }
  toml::array chosen;
  for (const toml::node& node : *names.as_array()) {
    const std::string name = node.value_or(std::string());
    toml::table* weapon = name.empty() ? nullptr : table_named(weapons, name);
    if (weapon == nullptr) {
      refuse_key(source, node,
                 fmt::format(R"("only_weapons" must name each [[weapon]] once at most, and "{}" is not one)",
                             clean_text(name, 40)));
    }
    chosen.push_back(std::exchange(*weapon, {}));
  }
  return chosen;
}

/// Only the file's own keys have a line, because a copy has none. So those stay, and the first table gets the
/// originals.
void set_on_every(toml::array& tables, toml::table& keys) {
  for (std::size_t i = tables.size(); i-- > 0;) {
    toml::table& table = *tables[i].as_table();
    for (auto&& entry : keys) {
      if (const toml::node* own = table.get(entry.first); own != nullptr && own->source().begin) continue;
      entry.second.visit([&](auto& value) { table.insert_or_assign(entry.first, i == 0 ? std::move(value) : value); });
    }
  }
}

}  // namespace

void extend_rules(toml::table& root, std::string_view source, toml::table base) {
  if (root["extends"].value<bool>() != true)
    refuse_key(source, *root.get("extends"), R"("extends" must be true, or be left out)");
  if (root["version"].value<int>() == 1) refuse_key(source, *root.get("version"), R"("extends" needs version = 2)");
  // The base's ladder may name weapons that are left out.
  if (root.contains("only_weapons")) base.erase("ladder");

  for (auto&& [key, value] : base) {
    toml::node* own = root.get(key);
    if (own == nullptr) continue;
    if (own->is_table() && value.is_table()) fill_in(*own->as_table(), *value.as_table());
    if (own->is_array_of_tables() && value.is_array_of_tables())
      *own->as_array() = merged(*own->as_array(), *value.as_array());
  }
  fill_in(root, base);

  if (const toml::node* only = root.get("only_weapons"); only != nullptr && root["weapon"].is_array()) {
    toml::array& weapons = *root["weapon"].as_array();
    weapons = chosen_weapons(*only, source, weapons);
  }
  if (toml::node* every = root.get("every_weapon"); every != nullptr && root["weapon"].is_array_of_tables()) {
    if (!every->is_table())
      refuse_key(source, *every, R"("every_weapon" must be a table: write [every_weapon] above its keys)");
    // The reader refuses more weapons than this, and a copy of the keys for each could take gigabytes.
    toml::array& weapons = *root["weapon"].as_array();
    if (weapons.size() <= max_player_weapons) set_on_every(weapons, *every->as_table());
  }
  for (const char* key : {"extends", "only_weapons", "every_weapon"}) root.erase(key);
}

}  // namespace gridfire
