#include "server/sim/modes/wave_deck.hpp"

#include "server/sim/difficulty.hpp"
#include "server/sim/enemies/population.hpp"

namespace gridfire {
namespace {

constexpr int largest_wave = 40'000;

}  // namespace

Wave::Wave(const World& world, int number, const WaveMix* mix) : mix_(mix), number_(number) {
  const auto& kinds = world.rules.enemies;
  if (kinds.empty()) return;
  int share = mix != nullptr ? mix->size : 100;
  if (mix != nullptr && mix->boss) {
    boss_kind_ = *mix->boss;
    bosses_ = 1 + (number - 1) / (2 * waves_between_bosses);
  } else if (const auto* boss = std::ranges::find(kinds, true, &EnemyKind::boss);
             mix == nullptr && boss != kinds.end() && is_boss_wave(number)) {
    boss_kind_ = static_cast<int>(boss - kinds.begin());
    bosses_ = number / waves_between_bosses;
    share = 50;
  }
  const Escalation& escalation = world.rules.escalation;
  const std::int64_t alone = escalation.size + std::int64_t{number - 1} * escalation.size_growth;
  const std::int64_t for_party = alone * (100 + (world.party_size - 1) * escalation.party_size);
  const std::int64_t size = for_party * difficulty_of(world).numbers / 100 * share / 10'000;
  others_ = static_cast<int>(std::clamp<std::int64_t>(size, 1, largest_wave));
}

EnemyGroup Wave::next_group(World& world) {
  if (bosses_ > 0) {
    --bosses_;
    return {boss_kind_, 1};
  }
  const int kind =
      mix_ != nullptr ? mix_->kinds[groups_sent_++ % mix_->kinds.size()] : any_common_kind(world, 1 + number_ / 2);
  const int count = std::min(world.rules.enemies[kind].group, others_);
  others_ -= count;
  return {kind, count};
}

Wave WaveDeck::draw(const World& world, int number) {
  const auto& mixes = world.rules.waves;
  // With dice of their own, one seed gives the same waves however it is played.
  Random dice{scramble(world.settings.seed ^ scramble(number))};
  const auto pick = [&](const auto& suits) {
    const WaveMix* picked = nullptr;
    int count = 0;
    for (std::size_t i = 0; i < mixes.size(); ++i) {
      const bool in_season = number >= mixes[i].first_wave && number <= mixes[i].last_wave;
      if (in_season && suits(i) && dice.below(++count) == 0) picked = &mixes[i];
    }
    return picked;
  };
  const auto fits = [&](std::size_t i) { return mixes[i].boss.has_value() == is_boss_wave(number); };
  const WaveMix* mix = pick([&](std::size_t i) { return fits(i) && !dealt_[i]; });
  if (mix == nullptr) {
    for (std::size_t i = 0; i < mixes.size(); ++i) dealt_[i] = dealt_[i] && !fits(i);
    mix = pick(fits);
  }
  if (mix == nullptr) mix = pick([](std::size_t) { return true; });
  if (mix != nullptr) dealt_.set(mix - mixes.begin());
  return {world, number, mix};
}

}  // namespace gridfire
