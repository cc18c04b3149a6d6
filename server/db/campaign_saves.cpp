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

const std::string& earliest_map(const CampaignSave& save) {
  return save.progress.visited.empty() ? save.map : save.progress.visited.front().name;
}

}  // namespace

bool CampaignSaves::try_claim(const FolderLocks& locks, SaveSlot slot) {
  return locks.try_claim(slot.port * most_slots + slot.number);
}

std::optional<SaveSlot> CampaignSaves::slot() {
  for (int number = 1; !slot_ && number <= most_slots; ++number) {
    if (try_claim(locks_, {options_.port, number})) slot_ = {options_.port, number};
  }
  return slot_;
}

std::optional<CampaignSave> CampaignSaves::find(const std::string& first_map) {
  const std::optional<SaveSlot> own = slot();
  const auto is_own = [&](const Save& save) { return save.record.slot == own; };
  const bool copy = options_.copy_newest && std::ranges::none_of(saves_, is_own);
  const auto found = std::ranges::find_if(saves_, [&](const Save& save) {
    return save.record.state == SaveState::open && (copy || is_own(save)) &&
           !(options_.begin_anew && begins_on(save.titled, *options_.begin_anew)) &&
           (first_map.empty() || begins_on(save.titled, first_map));
  });
  if (found == saves_.end()) return std::nullopt;
  CampaignSave save = found->titled;
  // An imported save is stored again under this map, so that the same command finds it the next time too.
  if (save.first_map.empty()) save.first_map = first_map.empty() ? earliest_map(save) : first_map;
  return save;
}

DatabaseThread::Change CampaignSaves::write(CampaignSave titled, CampaignSave stored, SaveState state) {
  if (!slot()) throw Error("{} other servers are saving campaigns for port {}.", most_slots, options_.port);
  SaveRecord record{.slot = *slot_, .state = state, .time = std::time(nullptr), .save = std::move(stored)};
  const bool anew = options_.begin_anew == titled.first_map;
  if (anew) options_.begin_anew.reset();
  std::vector<std::string> replaced;
  std::erase_if(saves_, [&](const Save& old) {
    if (old.record.slot != record.slot || old.record.state != SaveState::open) return false;
    if (!begins_on(old.titled, titled.first_map)) return false;
    // The database writes over the save that was gone on from, which is the newest. Any other is kept.
    if (anew || !replaced.empty() || old.record.save.first_map != record.save.first_map)
      replaced.push_back(old.record.save.first_map);
    return true;
  });
  saves_.insert(saves_.begin(), {record, std::move(titled)});
  return [record = std::move(record), replaced = std::move(replaced)](Database& database) {
    for (const std::string& first_map : replaced) database.replace_save(record.slot, first_map);
    database.write_save(record);
  };
}

}  // namespace gridfire
