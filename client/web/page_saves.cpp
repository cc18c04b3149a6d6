#include "client/web/page_saves.hpp"

#include "common/store/stored_file.hpp"

namespace gridfire {
namespace {

constexpr StoredFormat page_campaign_format;
constexpr int retired_campaigns_kept = 3;

/// The present save has the age zero.
std::filesystem::path campaign_path(int age = 0) {
  return age == 0 ? "/data/campaign.toml" : fmt::format("/data/campaign-{}.toml", age);
}

}  // namespace

std::optional<CampaignSave> load_page_campaign() {
  const std::optional<toml::table> table = read_stored(campaign_path(), page_campaign_format);
  if (!table) return std::nullopt;
  return CampaignSave{.first_map = stored_text(*table, "first_map"),
                      .map = stored_text(*table, "map"),
                      .progress = parse_campaign(stored_text(*table, "progress"))};
}

void save_page_campaign(const CampaignSave& save) {
  write_stored(campaign_path(), page_campaign_format,
               toml::table{{"first_map", save.first_map}, {"map", save.map}, {"progress", to_text(save.progress)}});
}

void retire_page_campaign() {
  if (!file_exists(campaign_path())) return;
  for (int age = retired_campaigns_kept; age > 0; --age) {
    if (file_exists(campaign_path(age - 1))) move_file(campaign_path(age - 1), campaign_path(age));
  }
}

}  // namespace gridfire
