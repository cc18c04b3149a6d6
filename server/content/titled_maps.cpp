#include "server/content/titled_maps.hpp"

#include "common/core/error.hpp"
#include "server/content/marker_kinds.hpp"

namespace gridfire {
namespace {

/// Leaves room for a number that tells two maps of one name apart.
std::string short_title(const std::string& source) { return clean_text(map_title(source), max_map_title_bytes - 4); }

bool names_a_file(const std::string& name) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(name, ignored);
}

/// An error about a broken map quotes the file, so an admin's command must not make the server read just any. A pipe
/// would be read for ever.
void refuse_other_files(const std::string& name) {
  std::error_code missing;
  const bool is_file = name.find('/') != std::string::npos || names_a_file(name);
  if ((is_file && !is_map_file(name)) || std::filesystem::is_other(name, missing)) {
    throw Error("a running server loads only files that end in .csv, .tmx, .tmj or .json");
  }
}

}  // namespace

std::string TitledMaps::add(const std::string& source) {
  const std::lock_guard lock(mutex_);
  std::string title = short_title(source);
  for (int number = 2; entries_.try_emplace(title, Entry{source}).first->second.source != source; ++number) {
    title = fmt::format("{} {}", short_title(source), number);
  }
  return title;
}

NamedMap TitledMaps::load(const std::string& name, const std::string& beside) {
  const std::optional<Entry> known = beside.empty() ? find(name) : std::nullopt;
  if (beside.empty() && !known) refuse_other_files(name);
  Entry entry = known.value_or(Entry{beside.empty() ? name : library_.follow_exit(source_of(beside), name)});
  const std::string title = known ? name : short_title(entry.source);
  LoadedMap loaded;
  try {
    loaded = library_.load(entry.source, entry.watch);
  } catch (const std::exception&) {
    if (known) keep(title, std::move(entry));
    throw;
  }
  keep(title, std::move(entry));
  match_kinds_to_rules(loaded, rules_);
  for (const std::string& problem : loaded.problems) warn_(problem);
  return {title, std::make_shared<const Map>(std::move(loaded.map))};
}

std::string TitledMaps::source_of(const std::string& title) const {
  const std::string source = find(title).value_or(Entry{title}).source;
  return names_a_file(source) ? std::filesystem::absolute(source).string() : source;
}

bool TitledMaps::was_saved(const std::string& title) const { return find(title).value_or(Entry{}).watch.changed(); }

std::optional<TitledMaps::Entry> TitledMaps::find(const std::string& title) const {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(title);
  return found == entries_.end() ? std::nullopt : std::optional(found->second);
}

void TitledMaps::keep(const std::string& title, Entry entry) {
  const std::lock_guard lock(mutex_);
  entries_.insert_or_assign(title, std::move(entry));
}

}  // namespace gridfire
