#include "server/runtime/campaign_save.hpp"

#include "common/core/error.hpp"
#include "common/net/invite.hpp"
#include "server/runtime/stored_file.hpp"

namespace gridfire {
namespace {

constexpr std::string_view save_prefix = "campaign";
constexpr std::string_view save_suffix = ".toml";
constexpr int most_saves_of_a_port = 256;

/// Such as campaign.toml, campaign-7500.toml or campaign-7500.2.toml.
bool is_save_name(std::string_view name) {
  if (!name.starts_with(save_prefix) || !name.ends_with(save_suffix)) return false;
  return name.find_first_not_of("0123456789-.", save_prefix.size()) == name.size() - save_suffix.size() + 1;
}

}  // namespace

CampaignFile::CampaignFile(const std::filesystem::path& folder, std::uint16_t port)
    : path_(folder / fmt::format("{}{}{}", save_prefix,
                                 port == 0 || port == default_port ? "" : fmt::format("-{}", port), save_suffix)) {}

void CampaignFile::claim() {
  const std::string stem = (path_.parent_path() / path_.stem()).string();
  for (int number = 1; !lock_; ++number) {
    if (number > most_saves_of_a_port) throw Error("{} other servers are saving to {}", number - 1, path_.string());
    const std::string name = number == 1 ? stem : fmt::format("{}.{}", stem, number);
    lock_ = FileLock::try_lock(name + ".lock");
    if (lock_) path_ = name + std::string(save_suffix);
  }
}

std::filesystem::path CampaignFile::latest() const {
  if (is_stored(path_)) return path_;
  std::pair<std::filesystem::file_time_type, std::filesystem::path> newest{std::filesystem::file_time_type::min(), {}};
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(path_.parent_path(), missing)) {
    if (!is_save_name(entry.path().filename().string())) continue;
    newest = std::max(newest, {entry.last_write_time(missing), entry.path()});
  }
  return newest.second;
}

void CampaignFile::store(const SavedCampaign& campaign) {
  claim();
  if (!replaceable_ && is_stored(path_)) read_campaign(path_);
  replaceable_ = true;
  if (!campaign.map.empty()) {
    return write_stored(path_, toml::table{{"map", campaign.map}, {"progress", to_text(campaign.progress)}});
  }
  std::error_code error;
  remove(path_, error);
  if (error) throw Error("cannot remove {}: {}", path_.string(), error.message());
}

SavedCampaign read_campaign(const std::filesystem::path& path) {
  const toml::table table = read_stored(path);
  const std::string progress = stored_text(path, table, "progress");
  return {stored_text(path, table, "map"), blaming(path.string(), [&] { return parse_campaign(progress); })};
}

}  // namespace gridfire
