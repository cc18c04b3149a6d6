#include "server/db/campaign_saves.hpp"

#include <algorithm>
#include <ctime>
#include <utility>

#include "common/core/error.hpp"

namespace gridfire {
namespace {

/// An imported save does not say where it began, so any map that it has been to counts.
bool begins_on(const CampaignSave& save, const std::string& map) {
  if (save.first_map == map) return true;
  return save.first_map.empty() &&
         (save.map == map || std::ranges::count(save.progress.visited, map, &VisitedMap::name) > 0);
}

}  // namespace

std::optional<SaveSlot> CampaignSaves::slot() {
  for (int number = 1; !slot_ && number <= most_slots; ++number) {
    if (locks_.try_claim(options_.port * most_slots + number)) slot_ = {options_.port, number};
  }
  return slot_;
}

std::optional<CampaignSave> CampaignSaves::find(const std::string& first_map) {
  const std::optional<SaveSlot> own = slot();
  if (options_.begin_anew) return std::nullopt;
  const auto is_own = [&](const Save& save) { return save.record.slot == own; };
  const bool copy = options_.copy_newest && std::ranges::none_of(saves_, is_own);
  const auto found = std::ranges::find_if(saves_, [&](const Save& save) {
    return save.record.state == SaveState::open && (copy || is_own(save)) &&
           (first_map.empty() || begins_on(save.titled, first_map));
  });
  return found == saves_.end() ? std::nullopt : std::optional(found->titled);
}

DatabaseThread::Change CampaignSaves::write(CampaignSave titled, CampaignSave stored, SaveState state) {
  if (!slot()) throw Error("{} other servers are saving campaigns for port {}.", most_slots, options_.port);
  SaveRecord record{.slot = *slot_, .state = state, .time = std::time(nullptr), .save = std::move(stored)};
  const bool anew = std::exchange(options_.begin_anew, false);
  std::vector<std::string> replaced;
  std::erase_if(saves_, [&](const Save& old) {
    if (old.record.slot != record.slot || old.record.state != SaveState::open) return false;
    if (!begins_on(old.titled, titled.first_map)) return false;
    // The database writes over the save of the same campaign. Any other is kept.
    if (anew || old.record.save.first_map != record.save.first_map) replaced.push_back(old.record.save.first_map);
    return true;
  });
  saves_.insert(saves_.begin(), {record, std::move(titled)});
  return [record = std::move(record), replaced = std::move(replaced)](Database& database) {
    for (const std::string& first_map : replaced) database.replace_save(record.slot, first_map);
    database.write_save(record);
  };
}

}  // namespace gridfire
