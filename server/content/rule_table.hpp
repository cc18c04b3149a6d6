#pragma once

#include <fmt/ranges.h>

#include <cmath>
#include <map>
#include <set>
#include <span>
#include <tuple>

#include "common/core/error.hpp"
#include "common/rules/match_status.hpp"
#include "common/rules/weapon.hpp"
#include "common/store/toml_file.hpp"

namespace gridfire {

/// What every table of a rules file needs to know of the whole.
struct RulesFile {
  std::string_view source;
  int version = 1;
  /// For "weapon", "shot", "prop" and "enemy", the names in their order. A trigger may name what stands further down.
  std::map<std::string_view, std::vector<std::string>> names;

  /// A weapon, shot, prop or enemy, as a link in the chains that the triggers so far make.
  struct Link {
    int chain = 0;  ///< The most things that follow from it in a row.
    std::set<std::string> made_by;
  };
  std::map<std::string, Link> links;
};

/// The keys that an effect or a move must have, and those that it may have.
struct ActionKeys {
  std::vector<std::string> needed;
  std::vector<std::string> optional;
};

/// Reads the keys of one table. It rejects any that it does not know before it looks at a value, since a misspelt key
/// would otherwise be reported as a missing one.
class RuleTable {
 public:
  RuleTable(const toml::table& table, RulesFile& file, std::string_view title, const std::vector<std::string>& keys)
      : RuleTable(table, file, title) {
    for (const auto& [key, value] : table) {
      if (std::ranges::count(keys, key.str()) > 0) continue;
      const std::string shown = clean_text(key.str(), 40);
      reject(key.str(), fmt::format("is not a key of {}; did you mean \"{}\"?", title, nearest_word(shown, keys)));
    }
  }

  /// Reads the key "do" of an effect or a move, which decides what other keys the table may have.
  template <class Enum, std::size_t Size>
  static Enum action_of(const toml::table& table, RulesFile& file, const std::array<std::string_view, Size>& names) {
    const RuleTable unchecked(table, file, "");
    if (!unchecked.has("do")) unchecked.reject_choice("do", names);
    return unchecked.choice<Enum>("do", names);
  }

  /// Checks the keys of an effect or a move.
  static RuleTable of_action(const toml::table& table, RulesFile& file, std::string_view title, ActionKeys keys) {
    keys.optional.emplace_back("do");
    keys.optional.insert(keys.optional.end(), keys.needed.begin(), keys.needed.end());
    RuleTable action(table, file, title, keys.optional);
    for (const std::string& key : keys.needed) std::ignore = action.needed(key);
    return action;
  }

  [[nodiscard]] RulesFile& file() const { return file_; }

  /// What a file takes from the built-in rules has no line. Then the message gives the table's line, or else its name.
  [[noreturn]] void reject(std::string_view key, std::string_view why) const {
    const toml::node* node = table_.get(key);
    const auto line = (node != nullptr && node->source().begin ? node->source() : table_.source()).begin.line;
    const std::string name = table_["name"].value_or(std::string());
    if (line == 0 && !name.empty()) {
      throw Error(R"({}: in the built-in "{}", "{}" {})", file_.source, clean_text(name, 40), clean_text(key, 40), why);
    }
    throw Error("{}:{}: \"{}\" {}", file_.source, std::max(line, 1U), clean_text(key, 40), why);
  }

  [[nodiscard]] bool has(std::string_view key) const { return table_.contains(key); }

  /// Without `otherwise`, the key must be there.
  [[nodiscard]] double number(std::string_view key, double low, double high, std::string_view unit,
                              std::optional<double> otherwise = {}) const {
    if (otherwise && !has(key)) return *otherwise;
    const double value = needed(key).value<double>().value_or(NAN);
    if (std::isnan(value) || value < low || value > high) {
      reject(key, fmt::format("must be a number from {} to {}{}", low, high, unit));
    }
    return value;
  }

  [[nodiscard]] int count(std::string_view key, int low, int high, std::optional<double> otherwise = {}) const {
    const double value = number(key, low, high, "", otherwise);
    if (value != std::floor(value)) reject(key, "must be a whole number");
    return static_cast<int>(value);
  }

  /// Converts milliseconds to ticks, rounding up.
  [[nodiscard]] Ticks time(std::string_view key, int least_ms, Ticks most, std::optional<double> otherwise = {}) const {
    const double ms = number(key, least_ms, static_cast<double>(most.count() * 1000) / ticks_per_second,
                             " (milliseconds)", otherwise);
    return Ticks{std::lround(std::ceil(ms * ticks_per_second / 1000))};
  }

  [[nodiscard]] Fixed length(std::string_view key, double low, Fixed most, std::optional<double> otherwise = {}) const {
    return {
        static_cast<std::int32_t>(std::lround(number(key, low, most.to_double(), " (tiles)", otherwise) * Fixed::one))};
  }

  /// Converts tiles a second to tiles a tick.
  [[nodiscard]] Fixed speed(std::string_view key, double low, Fixed most, std::optional<double> otherwise = {}) const {
    // `most` was rounded down from a whole number of tiles a second, and a file may give that number.
    const double high = std::floor((most.raw + 0.5) * ticks_per_second / Fixed::one);
    const double value = number(key, low, high, " (tiles a second)", otherwise);
    return {static_cast<std::int32_t>(std::lround(value * Fixed::one / ticks_per_second))};
  }

  [[nodiscard]] Angle angle(std::string_view key, double low) const {
    return wrap_angle(std::lround(number(key, low, 359, " (degrees)", 0) * Angle::turn / 360));
  }

  [[nodiscard]] bool boolean(std::string_view key) const {
    if (has(key) && !needed(key).is_boolean()) reject(key, "must be true or false, without quotes");
    return table_[key].value_or(false);
  }

  [[nodiscard]] std::string text(std::string_view key, std::size_t limit = Look::limit) const {
    std::string value = needed(key).value_or(std::string());
    if (value.size() > limit) reject(key, fmt::format("has {} bytes, and may have {}", value.size(), limit));
    if (value.empty() || clean_text(value, limit) != value) {
      reject(key, fmt::format("must be plain text in quotes, of 1 to {} bytes", limit));
    }
    return value;
  }

  /// Returns the table's name, which none of `so_far` may have.
  [[nodiscard]] std::string new_name(const auto& so_far) const {
    std::string name = text("name");
    const auto has_it = [&](const auto& thing) { return thing.name.str() == name; };
    if (std::ranges::any_of(so_far, has_it)) reject("name", fmt::format("must be new: there is already a {}", name));
    return name;
  }

  [[nodiscard]] Look look() const { return text(has("look") ? "look" : "name"); }
  [[nodiscard]] Description description() const {
    return has("description") ? text("description", Description::limit) : "";
  }

  /// The key names a table of the kind `heading`. Returns that table's position among its kind.
  [[nodiscard]] int reference(std::string_view key, std::string_view heading) const {
    return position_of(text(key), key, heading);
  }

  /// Does the same for a list of names.
  [[nodiscard]] std::vector<int> references(std::string_view key, std::string_view heading, std::size_t most) const {
    const toml::array* list = needed(key).as_array();
    if (list == nullptr || list->empty() || list->size() > most) {
      reject(key, fmt::format(R"(must be a list of 1 to {} names, such as ["one", "another"])", most));
    }
    std::vector<int> positions;
    for (const toml::node& name : *list)
      positions.push_back(position_of(clean_text(name.value_or(std::string()), 40), key, heading));
    return positions;
  }

  /// Without the key, it takes the choice that has the table's own name.
  template <class Enum, std::size_t Size>
  [[nodiscard]] Enum choice(std::string_view key, const std::array<std::string_view, Size>& names,
                            std::optional<Enum> otherwise = {}) const {
    if (const auto found = named<Enum>(names, has(key) ? text(key) : has("name") ? text("name") : "")) return *found;
    if (!has(key) && otherwise) return *otherwise;
    reject_choice(key, names);
  }

  [[nodiscard]] const toml::table& table(std::string_view key, std::string_view heading) const {
    if (!needed(key).is_table()) reject(key, fmt::format("must be a table: write {} above its keys", heading));
    return *needed(key).as_table();
  }

  [[nodiscard]] std::vector<const toml::table*> tables(std::string_view key, std::size_t most) const {
    std::vector<const toml::table*> found;
    if (!has(key)) return found;
    if (!needed(key).is_array_of_tables()) reject(key, fmt::format("must be written [[{}]], once above each", key));
    for (const toml::node& node : *needed(key).as_array()) {
      if (found.size() == most)
        throw Error("{}:{}: \"{}\" may stand at most {} times", file_.source, node.source().begin.line, key, most);
      found.push_back(node.as_table());
    }
    return found;
  }

  /// Returns the key's one table, or those of its list.
  [[nodiscard]] std::vector<const toml::table*> one_or_more_tables(std::string_view key, std::size_t most) const {
    if (has(key) && needed(key).is_table()) return {needed(key).as_table()};
    if (has(key) && !needed(key).is_array_of_tables()) reject(key, "must be { do = ... }, or a list of those");
    return tables(key, most);
  }

 private:
  RuleTable(const toml::table& table, RulesFile& file, std::string_view title)
      : table_(table), file_(file), title_(title) {}

  [[noreturn]] void reject_choice(std::string_view key, std::span<const std::string_view> names) const {
    reject(key, fmt::format("must be one of {}", fmt::join(names, ", ")));
  }

  [[nodiscard]] int position_of(const std::string& name, std::string_view key, std::string_view heading) const {
    const std::vector<std::string>& names = file_.names[heading];
    const auto found = std::ranges::find(names, name);
    if (found != names.end()) return static_cast<int>(found - names.begin());
    const std::string hint = names.empty() ? "" : fmt::format("; did you mean \"{}\"?", nearest_word(name, names));
    reject(key, fmt::format("must be the name of a [[{}]]{}", heading, hint));
  }

  [[nodiscard]] const toml::node& needed(std::string_view key) const {
    if (!has(key)) reject(key, fmt::format("is missing from {}", title_));
    return *table_.get(key);
  }

  const toml::table& table_;
  RulesFile& file_;
  std::string title_;
};

}  // namespace gridfire
