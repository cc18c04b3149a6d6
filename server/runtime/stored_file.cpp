#include "server/runtime/stored_file.hpp"

#include <sstream>

#include "common/core/error.hpp"
#include "common/io/files.hpp"
#include "server/sim/campaign_progress.hpp"

namespace gridfire {
namespace {

constexpr int stored_version = 1;
constexpr std::size_t max_stored_bytes = 2 * max_campaign_bytes;

}  // namespace

bool is_stored(const std::filesystem::path& path) {
  std::error_code ignored;
  return status(path, ignored).type() != std::filesystem::file_type::not_found;
}

toml::table read_stored(const std::filesystem::path& path) {
  toml::table table = read_toml_file(path, max_stored_bytes);
  if (table["version"] != stored_version) {
    throw Error("{} does not say 'version = {}'; it is damaged or from a later release of Gridfire", path.string(),
                stored_version);
  }
  return table;
}

void write_stored(const std::filesystem::path& path, toml::table table) {
  table.insert("version", stored_version);
  std::ostringstream text;
  text << table << '\n';
  write_file_atomically(path, bytes_of(text.str()), FileAccess::owner_only);
}

void refuse_stored(const std::filesystem::path& path, const toml::node& node, std::string_view need) {
  throw Error("{}:{}: {}; mend the file, or restore it from a backup", path.string(), node.source().begin.line, need);
}

std::string stored_text(const std::filesystem::path& path, const toml::node& table, std::string_view name) {
  const std::optional<std::string> text = table.at_path(name).value<std::string>();
  if (!text) refuse_stored(path, table, fmt::format("'{}' is missing", name));
  return *text;
}

}  // namespace gridfire
