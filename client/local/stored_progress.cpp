// This file keeps a player's `Progress` in progress.toml.

#include "client/local/file_storage.hpp"
#include "client/local/stored_entries.hpp"

namespace gridfire {
namespace {

constexpr StoredFormat progress_format{.access = FileAccess::everyone};
constexpr std::string_view progress_file = "progress.toml";

bool read_progress(std::string_view key, const toml::node& value, Progress& progress) {
  if (const auto* facts = std::ranges::find(best_facts, key, &BestFacts::name); facts != best_facts.end()) {
    const auto which = static_cast<Best>(facts - best_facts.begin());
    progress.offer(which, stored_count(value, which == Best::danger ? max_danger : INT32_MAX));
  } else if (const std::optional<Met> kind = named<Met>(met_names, key)) {
    for (const toml::node& name : stored_list(value))
      progress.meet(*kind, clean_text(stored_value<std::string>(name, "a list of names"), 24));
  } else if (key == "last_day") {
    progress.daily.first = stored_count(value, max_day);
  } else if (key == "last_day_waves") {
    progress.daily.second = stored_count(value, INT32_MAX);
  } else {
    return false;
  }
  return true;
}

toml::table table_of(const Progress& progress) {
  toml::table table{{"last_day", progress.daily.first}, {"last_day_waves", progress.daily.second}};
  for (std::size_t i = 0; i < best_facts.size(); ++i) table.insert(best_facts[i].name, progress.bests[i]);
  for (std::size_t kind = 0; kind < met_names.size(); ++kind) {
    toml::array names;
    for (const std::string& name : progress.met[kind]) names.push_back(name);
    table.insert(met_names[kind], std::move(names));
  }
  return table;
}

}  // namespace

Progress FileStorage::load_progress() const {
  Progress progress;
  const auto read = [&](std::string_view key, const toml::node& value) { return read_progress(key, value, progress); };
  if (load_entries(data_ / progress_file, progress_format, read, warn_) == EntriesRead::set_aside)
    save_entries(data_ / progress_file, progress_format, table_of(progress), warn_);
  return progress;
}

void FileStorage::add_progress(const Progress& progress) const {
  Progress all;
  const auto read = [&](std::string_view key, const toml::node& value) { return read_progress(key, value, all); };
  // The player was warned of whatever was wrong with the file at the start.
  if (load_entries(data_ / progress_file, progress_format, read, [](const std::string&) {}) ==
      EntriesRead::unreadable) {
    return warn_(fmt::format("{} was not saved, as it cannot be read.", (data_ / progress_file).string()));
  }
  all.merge(progress);
  save_entries(data_ / progress_file, progress_format, table_of(all), warn_);
}

}  // namespace gridfire
