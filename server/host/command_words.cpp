#include "server/host/command_words.hpp"

#include <fmt/format.h>

#include <sstream>

#include "common/core/error.hpp"
#include "common/core/number_in.hpp"

namespace gridfire {
namespace {

/// Marks a word as an address, even if someone has it as a name.
constexpr std::string_view address_prefix = "ip:";

std::optional<Address> prefixed_address(std::string_view text) {
  return text.starts_with(address_prefix) ? Address::parse(text.substr(address_prefix.size())) : std::nullopt;
}

std::string prefixed(const Address& address) { return fmt::format("{}{}", address_prefix, address.ip_string()); }

Seat* find_player(Roster& roster, std::string_view text) {
  const auto number = text.starts_with('#') ? number_in<std::int64_t>(text.substr(1)) : std::nullopt;
  if (!number) return roster.named(text);
  return roster.find([&](const Seat& seat) { return seat.state != SeatState::free && seat.number == *number; });
}

void refuse_bot(const Seat& seat) {
  if (!seat.is_person()) throw Error("{} is a bot. The command bots sets how many there are.", describe(seat));
}

/// One way to read the first words of a ban.
struct Target {
  Seat* seat = nullptr;
  Address address;
  CommandWords rest;
};

std::vector<Target> targets_in(Roster& roster, CommandWords words) {
  if (const auto address = prefixed_address(words[0])) return {{.address = *address, .rest = words.subspan(1)}};
  std::vector<Target> targets;
  if (const auto address = Address::parse(words[0])) targets.push_back({.address = *address, .rest = words.subspan(1)});
  for (std::size_t count = 1; count <= words.size(); ++count) {
    Seat* seat = find_player(roster, join_words(words.first(count)));
    if (seat != nullptr && (targets.empty() || targets.back().seat != seat)) {
      targets.push_back({seat, seat->origin.prefix(), words.subspan(count)});
    }
  }
  return targets;
}

[[noreturn]] void refuse_ambiguous(CommandWords words, const std::vector<std::string>& forms) {
  throw Error("\"{}\" could mean more than one, so nothing was done. Write {}.", join_words(words),
              fmt::join(forms, ", or "));
}

}  // namespace

std::vector<std::string> split_words(std::string_view line) {
  std::istringstream text{std::string(line)};
  std::vector<std::string> words;
  for (std::string word; text >> word;) words.push_back(word);
  return words;
}

std::string join_words(CommandWords words) { return fmt::to_string(fmt::join(words, " ")); }

std::string describe(const Seat& seat) { return fmt::format("{} (#{})", seat.name.str(), seat.number); }

Seat& read_person(Roster& roster, CommandWords words) {
  Seat* seat = find_player(roster, join_words(words));
  if (seat == nullptr) throw Error("Nobody named \"{}\" is here. The command players lists who is.", join_words(words));
  refuse_bot(*seat);
  return *seat;
}

BanRequest read_ban(Roster& roster, CommandWords words, std::int64_t now) {
  const std::vector<Target> targets = targets_in(roster, words);
  if (targets.empty()) {
    throw Error("\"{}\" is neither a player nor an address. The command players lists both.", join_words(words));
  }
  if (targets.size() > 1) {
    std::vector<std::string> forms;
    forms.reserve(targets.size());
    for (const Target& target : targets) {
      forms.push_back(target.seat != nullptr ? fmt::format("#{} for {}", target.seat->number, target.seat->name.str())
                                             : prefixed(target.address) + " for the address");
    }
    refuse_ambiguous(words, forms);
  }

  const auto& [seat, address, rest] = targets.front();
  BanRequest request{seat, {.address = Origin(address).prefix()}};
  if (seat != nullptr) {
    refuse_bot(*seat);
    request.ban.name = seat->name.str();
  }
  if (rest.empty()) return request;
  // A reason needs a duration before it, because otherwise the rest of a mistyped name would pass for one.
  if (const std::optional<std::int64_t> seconds = seconds_in(rest[0])) {
    request.ban.until = now + *seconds;
  } else if (folded(rest[0]) != "forever") {
    throw Error("\"{}\" is not a duration. Write one as 90s, 10m, 2h, 7d, 1w or forever, and then the reason.",
                rest[0]);
  }
  request.ban.reason = clean_text(join_words(rest.subspan(1)), ChatText::limit);
  return request;
}

Ban read_banned(const BanList& bans, CommandWords words) {
  const std::string text = join_words(words);
  const std::optional<Address> marked = prefixed_address(text);
  const std::optional<Address> address = marked ? marked : Address::parse(text);
  const std::string name = marked ? "" : folded(text);
  std::vector<Ban> found = bans.in_force();
  std::erase_if(found, [&](const Ban& ban) {
    return !(address && Origin(ban.address) == Origin(*address)) && (name.empty() || folded(ban.name) != name);
  });
  if (found.empty()) throw Error("\"{}\" is not banned. The command bans lists who is.", text);
  if (found.size() == 1) return found.front();
  std::vector<std::string> forms;
  forms.reserve(found.size());
  for (const Ban& ban : found) forms.push_back(prefixed(ban.address));
  refuse_ambiguous(words, forms);
}

}  // namespace gridfire
