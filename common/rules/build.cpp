#include "common/rules/build.hpp"

namespace gridfire {

Stats stats_of(const PerkList& perks, const Rules& rules) {
  Stats stats;
  if (perks.empty()) return stats;
  for (std::size_t i = 0; i < stat_facts.size(); ++i) {
    int sum = 0;
    for (const PerkId perk : perks) sum += rules.perk(perk).stats.values[i];
    stats.values[i] = static_cast<std::int16_t>(std::clamp(sum, stat_facts[i].least, stat_facts[i].most));
  }
  return stats;
}

}  // namespace gridfire
