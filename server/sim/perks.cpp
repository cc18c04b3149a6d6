#include "server/sim/perks.hpp"

#include "server/sim/players.hpp"

namespace gridfire {
namespace {

/// So soon after spawning, a change of ability does not wait for the next life.
constexpr Ticks time_to_equip = 10s;

int perks_owed(const World& world, const Player& player) {
  return world.perk_rounds - static_cast<int>(player.avatar.build.perks.size());
}

/// Whether at most one person plays, who then keeps nobody waiting.
bool is_alone(const World& world) { return std::ranges::count_if(world.players, &Player::is_playing_person) <= 1; }

void add_perk(const World& world, Player& player, PerkId perk) {
  const int most_before = player.most_health();
  Build& build = player.avatar.build;
  build.perks.push_back(perk);
  build.stats = stats_of(build.perks, world.rules);
  if (!player.alive()) return;
  player.health = std::min(player.health + std::max(player.most_health() - most_before, 0), player.most_health());
}

/// Returns nothing if the player already has all the perks that it can.
std::optional<Offer> deal(const World& world, const Player& player) {
  const Build& build = player.avatar.build;
  const PerkList& held = build.perks;
  const bool has_friend = world.party_size > 1;
  BoundedVector<PerkId, max_perk_kinds> deck;
  for (std::size_t i = 0; i < world.rules.perks.size(); ++i) {
    const auto id = static_cast<PerkId>(i);
    if (build.has_room_for(id, world.rules) && (has_friend || !world.rules.perk(id).needs_friend)) deck.push_back(id);
  }
  Offer offer{.round = static_cast<int>(held.size()), .owed = perks_owed(world, player)};
  // With dice of their own, one seed deals the same cards however it is played.
  Random dice{scramble(world.settings.seed + scramble(held.size() * max_players + index_of(world.id_of(player))))};
  while (!offer.cards.full() && !deck.empty()) {
    PerkId& card = deck[dice.below(static_cast<int>(deck.size()))];
    offer.cards.push_back(std::exchange(card, deck.back()));
    deck.resize(deck.size() - 1);
  }
  return offer.cards.empty() ? std::nullopt : std::optional(offer);
}

/// Loot may have used up the room for the card since it was dealt. The player then gains nothing.
void take_card(World& world, Player& player, PerkId perk) {
  give_perk(world, player, perk);
  player.offer = perks_owed(world, player) > 0 ? deal(world, player) : std::nullopt;
  if (!player.offer) player.shield_ends = std::min(player.shield_ends, world.now + spawn_shield);
}

void step_offer(World& world, Player& player, bool alone) {
  if (!player.offer) player.offer = deal(world, player);
  if (!player.offer) return;
  Offer& offer = *player.offer;
  offer.owed = std::max(perks_owed(world, player), 1);
  offer.deadline = alone ? std::nullopt : std::optional(offer.deadline.value_or(world.now + choosing_time));
  if (!player.bot && (!offer.deadline || world.now < *offer.deadline)) return;
  while (player.offer) take_card(world, player, player.offer->cards[0]);
}

}  // namespace

void offer_perks(World& world) {
  if (world.rules.perks.empty() || world.perk_rounds == max_perks_held) return;
  ++world.perk_rounds;
  world.choosing_ends = world.now + choosing_time;
  step_offers(world);
}

bool anyone_choosing(const World& world) {
  const auto chooses = [](const Player& player) { return player.playing() && player.offer.has_value(); };
  return std::ranges::any_of(world.players, chooses) && (world.now < world.choosing_ends || is_alone(world));
}

void step_offers(World& world) {
  if (world.perk_rounds == 0) return;
  std::optional<bool> alone;
  for (Player& player : world.players) {
    if (!player.playing()) {
      if (player.offer) player.offer->deadline.reset();
    } else if (player.offer || perks_owed(world, player) > 0) {
      if (!alone) alone = is_alone(world);
      step_offer(world, player, *alone);
    }
  }
}

bool give_perk(World& world, Player& player, PerkId perk) {
  if (!player.avatar.build.has_room_for(perk, world.rules)) return false;
  add_perk(world, player, perk);
  ++world.tally.perks_taken[index_of(perk)];
  return true;
}

void take_build(World& world, Player& player, const Build& build) {
  for (const PerkId perk : build.perks) {
    if (index_of(perk) < world.rules.perks.size() && player.avatar.build.has_room_for(perk, world.rules))
      add_perk(world, player, perk);
  }
  world.perk_rounds = std::max(world.perk_rounds, static_cast<int>(player.avatar.build.perks.size()));

  const int abilities = static_cast<int>(world.rules.abilities.size());
  if (abilities == 0) return;
  const bool has_one = build.ability && static_cast<int>(*build.ability) < abilities;
  player.next_ability =
      has_one ? *build.ability : static_cast<AbilityId>(player.bot ? world.random.below(abilities) : 0);
}

void obey(World& world, const PickPerk& order) {
  if (!world.is_player(order.player)) return;
  Player& player = world.player(order.player);
  const std::optional<Offer>& offer = player.offer;
  if (!offer || offer->round != order.round || order.card < 0 || order.card >= std::ssize(offer->cards)) return;
  take_card(world, player, offer->cards[order.card]);
}

void obey(World& world, const Equip& order) {
  if (!world.is_player(order.player) || index_of(order.ability) >= world.rules.abilities.size()) return;
  Player& player = world.player(order.player);
  player.next_ability = order.ability;
  if (!world.counts() || world.now < player.born_at + time_to_equip) player.avatar.build.ability = order.ability;
}

}  // namespace gridfire
