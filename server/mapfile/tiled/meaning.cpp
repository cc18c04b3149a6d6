#include "server/mapfile/tiled/meaning.hpp"

#include <algorithm>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "server/mapfile/codes.hpp"

namespace gridfire {
namespace {

// Each list has a space before and after every word. Plurals in -s need no entry.
constexpr std::string_view collision_words =
    " collision collide collider collidable colliding colision kollision gecollide ";
constexpr std::string_view wall_words = " wall obstacle solid blocked blocking blocker barrier impassable unwalkable ";
constexpr std::string_view water_words = " water deepwater ";
constexpr std::string_view floor_words = " floor ground grass ";
constexpr std::string_view denying_words = " no non not without shadow decor decoration deco ";
constexpr std::string_view above_words = " above over overhead foreground roof rooftop canopy ";
constexpr std::string_view spawn_words =
    " spawn spawner spawnpoint spawning respawn playerspawn playerstart startpoint ";
constexpr std::string_view player_words = " player start starting hero ";
constexpr std::string_view enemy_words = " enemy enemies enemyspawn monster mob zombie ";
constexpr std::string_view pickup_words = " pickup weapon gun item ";
constexpr std::string_view health_words = " medkit healthpack ";
constexpr std::string_view filler_words =
    " point pos position location team blue red info pack kit box launcher one two layer tile deep ";

/// The words of a name, in lower case: "PlayerStart_2" is "player" and "start".
class NameWords {
 public:
  explicit NameWords(std::string_view name) {
    name = name.substr(0, 200);
    const auto is_upper = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    const auto is_lower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    const auto known = [&](std::string_view run) {
      const NameWords whole(std::vector{folded(run)});
      return whole.has(collision_words) || whole.has(wall_words) || whole.has(spawn_words) || whole.has(player_words);
    };
    const auto in_word = [&](char letter) { return is_upper(letter) || is_lower(letter) || (letter & 0x80) != 0; };
    for (std::size_t start = 0, end = 0; start < name.size(); start = std::max(end, start + 1)) {
      for (end = start; end < name.size() && in_word(name[end]);) ++end;
      // A capital starts a new word, unless the letters are one that we know in odd case.
      if (end > start && !known(name.substr(start, end - start))) {
        const auto hump = std::adjacent_find(name.begin() + start, name.begin() + end,
                                             [&](char a, char b) { return is_lower(a) && is_upper(b); });
        end = std::min<std::size_t>(end, hump - name.begin() + 1);
      }
      if (end > start + 1) add(folded(name.substr(start, end - start)));
    }
  }

  [[nodiscard]] bool empty() const { return words_.empty(); }
  [[nodiscard]] bool has(std::string_view list) const {
    return std::ranges::any_of(words_, [&](const std::string& word) { return is_in(word, list); });
  }
  [[nodiscard]] bool means(std::string_view list) const { return has(list) && !has(denying_words); }
  /// Whether it says nothing else: "player 2" is a spawn, and "player's house" is not.
  [[nodiscard]] bool is_just(std::string_view list) const {
    return has(list) && std::ranges::all_of(words_, [&](const std::string& word) {
             return is_in(word, list) || is_in(word, filler_words) || is_in(word, spawn_words);
           });
  }

 private:
  explicit NameWords(std::vector<std::string> words) : words_(std::move(words)) {}

  /// Words that were run together, as in "collisionmap" and "walllayer".
  void add(std::string word) {
    if (word.starts_with("collision") || word == "hascollision") word = "collision";
    if (word.size() > 5 && word.ends_with("layer") && !word.ends_with("player")) word.resize(word.size() - 5);
    words_.push_back(std::move(word));
  }

  static bool is_in(std::string_view word, std::string_view list) {
    const auto is_listed = [&](std::string_view form) {
      std::size_t at = list.find(form, 1);
      while (at != list.npos && (list[at - 1] != ' ' || !list.substr(at + form.size()).starts_with(' '))) {
        at = list.find(form, at + 1);
      }
      return at != list.npos;
    };
    return is_listed(word) || (word.ends_with('s') && is_listed(word.substr(0, word.size() - 1)));
  }

  std::vector<std::string> words_;
};

Team team_in(const NameWords& words) {
  return words.has(" blue ") ? Team::blue : words.has(" red ") ? Team::red : Team::none;
}

/// An enemy or a pickup that the name gives by its kind, such as "Machine Gun".
std::optional<Marker> kind_in(const NameWords& words) {
  for (const MarkerCode& code : marker_codes) {
    if (code.name.empty()) continue;
    const std::string_view first = code.name.substr(0, code.name.find('_'));
    const std::string own = fmt::format(" {0} {0}gun {1}", first, code.name == "health" ? health_words : "");
    const bool is_whole = first == code.name || words.has(" gun machinegun ");
    const std::string_view family = code.kind == MarkerKind::enemy ? enemy_words : pickup_words;
    if (is_whole && words.has(own) && words.is_just(own + std::string(family))) {
      return Marker{.kind = code.kind, .name = std::string(code.name)};
    }
  }
  return std::nullopt;
}

std::optional<Marker> marker_in(const NameWords& words) {
  if (words.empty()) return std::nullopt;
  if (const auto marker = kind_in(words)) return marker;
  const bool spawns = words.has(spawn_words);
  if (words.is_just(enemy_words) || (spawns && words.has(enemy_words))) return Marker{.kind = MarkerKind::enemy};
  if (words.is_just(" pickup weapon gun ") || (spawns && words.has(pickup_words)))
    return Marker{.kind = MarkerKind::pickup};
  if (words.is_just(" flag ")) return Marker{.kind = MarkerKind::flag, .team = team_in(words)};
  if (words.is_just(" exit ")) return Marker{.kind = MarkerKind::exit};
  if (words.is_just(" aim ")) return Marker{.kind = MarkerKind::aim};
  if (words.is_just(" hint sign ")) return Marker{.kind = MarkerKind::hint};
  if ((spawns && !words.has(" npc ")) || words.is_just(player_words)) return Marker{.team = team_in(words)};
  return std::nullopt;
}

std::optional<Ground> ground_in(const NameWords& words) {
  if (words.is_just(water_words)) return Ground::water;
  return words.means(wall_words) || words.means(collision_words) ? std::optional(Ground::wall) : std::nullopt;
}

bool is_yes(std::string_view value) {
  const std::string word = folded(value.substr(0, 8));
  return word != "false" && word != "0" && word != "no" && word != "none" && word != "off";
}

/// Water beats a wall, as an author who marks both means water that cannot be walked on.
void read_ground_properties(const TiledNode& node, TiledMeaning& meaning) {
  if (node.base != nullptr) read_ground_properties(*node.base, meaning);
  for (const auto& [field, written] : node.fields) {
    if (!field.starts_with('.')) continue;
    const std::string_view name = std::string_view(field).substr(field.starts_with(".is") ? 3 : 1);
    const NameWords words(name);
    std::optional<Ground> ground;
    if (name == "type" || name == "class" || name == "kind" || name == "terrain") {
      ground = ground_in(NameWords(written));
    } else if (words.has(" walkable passable ")) {
      ground = is_yes(written) ? Ground::grass : Ground::wall;
    } else if (ground_in(words) == Ground::wall) {
      ground = is_yes(written) ? Ground::wall : Ground::grass;
    } else if (ground_in(words) == Ground::water && is_yes(written)) {
      ground = Ground::water;
    }
    // An object's own property overrides its template's.
    if (ground && (ground >= meaning.ground || (node.base != nullptr && node.base->find(field) != nullptr))) {
      meaning = {.ground = ground, .rule = "property " + quoted_text(std::string_view(field).substr(1))};
    }
  }
}

std::string_view first_field(const TiledNode& node, std::initializer_list<std::string_view> names) {
  const auto* found = std::ranges::find_if(names, [&](std::string_view name) { return !node.text(name).empty(); });
  return found == names.end() ? std::string_view() : node.text(*found).substr(0, 1000);
}

std::string key_of(std::string_view text) {
  std::string key = folded(clean_text(text, max_marker_name_bytes));
  std::ranges::replace(key, ' ', '_');
  return key;
}

/// A kind such as "boss2" may be one of a rules file's own, so the built-in kind that it resembles comes second.
std::string kind_name(std::string_view written, const Marker& resembled) {
  if (key_of(written) == resembled.name) return resembled.name;
  return fmt::format("{} or {}", clean_text(written, 100), resembled.name);
}

std::string_view conveyor_towards(const NameWords& way) {
  if (way.has(" north up ")) return "conveyor_north";
  if (way.has(" south down ")) return "conveyor_south";
  return way.has(" west left ") ? "conveyor_west" : "conveyor_east";
}

/// The name of the thing that `text` means, or nothing.
std::string thing_in(std::string_view text, const TiledNode& node) {
  const NameWords words(text);
  if (words.is_just(" thing ")) return key_of(first_field(node, {".kind"}));
  if (words.has(" conveyor ") && words.is_just(" conveyor belt north east south west up down left right ")) {
    return std::string(conveyor_towards(words));
  }
  if (words.has(" cracked ") && words.is_just(" cracked wall ")) return "cracked_wall";
  for (const ThingCode& code : thing_codes) {
    const std::string_view stem = code.name.substr(0, code.name.size() - (code.name.ends_with('s') ? 1 : 0));
    if (!stem.empty() && words.is_just(fmt::format(" {0} {0}es ", stem))) return std::string(code.name);
  }
  return {};
}

std::optional<TiledThing> thing_of(const TiledNode& node) {
  for (const std::string_view text : {node.class_name(), node.text("name")}) {
    if (text.empty()) continue;
    const std::string name = thing_in(text, node);
    const Team colour = team_in(NameWords(fmt::format("{} {}", text.substr(0, 100), node.text("name").substr(0, 100))));
    if (!name.empty())
      return with_details({name, colour == Team::none ? "" : colour == Team::red ? "red" : "blue"}, node);
  }
  return std::nullopt;
}

TiledMeaning ground_or_marker_of(const TiledNode& node) {
  TiledMeaning meaning;
  read_ground_properties(node, meaning);
  for (const auto& [field, text] : {std::pair("class", node.class_name()), std::pair("name", node.text("name"))}) {
    const NameWords words(text);
    if (const auto ground = ground_in(words); ground && (!meaning.ground || ground == Ground::water)) {
      meaning = {.ground = ground, .rule = fmt::format("{} {}", field, quoted_text(text))};
    }
    if (meaning.ground > Ground::grass) return meaning;
    if (!meaning.marker) meaning.marker = marker_in(words);
  }
  if (!meaning.marker && is_yes(node.find(".spawn") != nullptr ? node.text(".spawn") : "no")) meaning.marker = Marker{};
  if (!meaning.marker && node.find("text") != nullptr) meaning.marker = Marker{.kind = MarkerKind::hint};
  if (meaning.marker) meaning.marker = with_details(*meaning.marker, node);
  return meaning;
}

}  // namespace

TiledThing with_details(TiledThing thing, const TiledNode& object) {
  const std::string_view link = first_field(object, {".link"});
  if (!link.empty()) thing.link = folded(clean_text(link, max_marker_name_bytes));
  const NameWords way(object.text(".direction"));
  if (code_of_thing(thing.name).name.starts_with("conveyor") && way.has(" north east south west up down left right ")) {
    thing.name = conveyor_towards(way);
  }
  return thing;
}

TiledThing turned_by(TiledThing thing, const Affine& turn) {
  const std::array<std::pair<std::string_view, Position>, 4> conveyors{
      {{"conveyor_north", {0, -1}}, {"conveyor_east", {1, 0}}, {"conveyor_south", {0, 1}}, {"conveyor_west", {-1, 0}}}};
  for (const auto& [name, drawn] : conveyors) {
    if (name != thing.name) continue;
    const Position way = turn(drawn) - turn.shift;
    const auto along = [&](const auto& other) { return way.x * other.second.x + way.y * other.second.y; };
    thing.name = std::ranges::max(conveyors, {}, along).first;
    break;
  }
  return thing;
}

Marker with_details(Marker marker, const TiledNode& object) {
  const std::string_view name = object.text("name");
  const NameWords words(name);
  const std::optional<Marker> named = marker_in(words);
  std::string_view detail;
  switch (marker.kind) {
    case MarkerKind::spawn:
    case MarkerKind::flag:
      for (const Team team : {team_in(words), team_in(NameWords(object.text(".team")))}) {
        if (team != Team::none) marker.team = team;
      }
      break;
    case MarkerKind::enemy:
    case MarkerKind::pickup:
      if (named && named->kind == marker.kind && !named->name.empty()) marker.name = named->name;
      detail = first_field(object, {".kind"});
      if (const auto known = kind_in(NameWords(detail)))
        return {.kind = marker.kind, .name = kind_name(detail, *known)};
      if (detail == "any") detail = {};
      break;
    case MarkerKind::exit:
      detail = first_field(object, {".map", ".next", ".to", ".target", ".destination"});
      if (detail.empty() && !named) detail = first_field(object, {"name"});
      detail = detail.substr(detail.find_last_of("/\\") + 1);
      break;
    case MarkerKind::aim:
      if (const std::string kind = key_of(first_field(object, {".kind"})); !kind.empty()) marker.name = kind;
      break;
    case MarkerKind::hint:
      detail = first_field(object, {".text", "text"});
      if (detail.empty() && !named) detail = first_field(object, {"name"});
      break;
  }
  // It keeps enough to show that it is too long. The findings cut it, and say so.
  if (!detail.empty()) marker.name = clean_text(detail, std::size_t{2} * max_marker_name_bytes);
  return marker;
}

TiledMeaning meaning_of(const TiledNode& tile_or_object) {
  TiledMeaning meaning = ground_or_marker_of(tile_or_object);
  if (!meaning.marker) meaning.thing = thing_of(tile_or_object);
  return meaning;
}

LayerMeaning meaning_of_layer(const TiledNode& layer, const LayerMeaning& group) {
  const NameWords words(fmt::format("{} {}", layer.class_name().substr(0, 80), layer.text("name").substr(0, 100)));
  TiledMeaning said;
  read_ground_properties(layer, said);
  const bool may_block = said.ground != Ground::grass;
  LayerMeaning meaning{
      .is_collision = group.is_collision || words.means(collision_words),
      .is_solid = may_block && (group.is_solid || said.ground == Ground::wall),
      .is_floor = words.has(floor_words) || words.has(" terrain "),
      .is_walls = may_block && (group.is_walls || (words.means(wall_words) && !words.has(floor_words))),
      .is_water = may_block && (group.is_water || words.is_just(water_words) || said.ground == Ground::water),
      .is_above = group.is_above || words.has(above_words)};
  if (layer.find(".above") != nullptr) meaning.is_above = is_yes(layer.text(".above"));
  // Tiles on a layer called "Player" or "Enemies" are scenery at that height, far more often than they are markers.
  if (layer.text("type") == "objectgroup" || (layer.text("type") == "tilelayer" && words.has(spawn_words))) {
    meaning.marker = marker_in(words);
  }
  return meaning;
}

}  // namespace gridfire
