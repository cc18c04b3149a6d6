#pragma once

// The page keeps one campaign, in a file of its own, because it has no database.

#include "server/room/room_settings.hpp"

namespace gridfire {

/// Throws `Error` if the save is damaged, or is from a later release.
std::optional<CampaignSave> load_page_campaign();
/// Throws `Error`.
void save_page_campaign(const CampaignSave& save);
/// Keeps the save under another name, with the last few before it. Throws `Error`.
void retire_page_campaign();

}  // namespace gridfire
