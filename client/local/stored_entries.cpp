#include "client/local/stored_entries.hpp"

#include <fmt/format.h>

namespace gridfire {

void save_entries(const std::filesystem::path& path, const StoredFormat& format, toml::table table, const Warn& warn) {
  try {
    write_stored(path, format, std::move(table));
  } catch (const NewerFormat&) {
    return;  // The player was warned when it was read.
  } catch (const Error& error) {
    warn(fmt::format("{} was not saved: {}", path.string(), error.what()));
  }
}

EntriesRead load_entries(const std::filesystem::path& path, const StoredFormat& format, const EntryReader& read_entry,
                         const Warn& warn) {
  std::string fault;
  try {
    for (const auto& [key, value] : read_stored(path, format).value_or(toml::table())) {
      const std::string place = fmt::format("line {}: '{}'", value.source().begin.line, clean_text(key.str(), 40));
      try {
        if (!read_entry(key.str(), value))
          warn(fmt::format("{}, {} holds a key that is unknown, and has no effect.", path.string(), place));
      } catch (const Error& error) {
        fault = fmt::format("{} {}", place, error.what());
      }
    }
  } catch (const NewerFormat& error) {
    warn(error.what());
  } catch (const UnreadableFile& error) {
    warn(fmt::format("{} It is left as it is.", error.what()));
    return EntriesRead::unreadable;
  } catch (const Error& error) {
    fault = error.what();
  }
  if (fault.empty()) return EntriesRead::as_stored;

  const std::string damage = fmt::format("{} is damaged ({}).", path.string(), clean_text(fault, 300));
  try {
    warn(fmt::format("{} It is kept as {}.", damage, set_aside_damaged(path).filename().string()));
    return EntriesRead::set_aside;
  } catch (const Error& error) {
    warn(fmt::format("{} {}", damage, error.what()));
    return EntriesRead::as_stored;
  }
}

}  // namespace gridfire
