#include "client/session/hud_state.hpp"

#include <algorithm>
#include <utility>

#include "common/core/overloaded.hpp"

namespace gridfire {
namespace {

template <class Signal>
void keep_latest(std::vector<Signal>& signals, const Signal& signal) {
  std::erase_if(signals, [&](const Signal& old) { return old.who == signal.who; });
  if (signals.size() == HudState::signals_kept) signals.erase(signals.begin());
  signals.push_back(signal);
}

}  // namespace

std::string_view HudState::name_of(EntityId id) const {
  const auto found = players.find(id);
  return found == players.end() ? std::string_view() : found->second.name.str();
}

void HudState::note(const ServerMessage& message, Instant now) {
  const auto add_news = [&](const auto& item) {
    if (news.size() == news_kept) {
      const auto is_chat = [](const News& old) { return std::holds_alternative<ChatLine>(old.item); };
      const bool too_much_chat = std::ranges::count_if(news, is_chat) > chat_kept;
      news.erase(too_much_chat ? std::ranges::find_if(news, is_chat) : std::ranges::find_if_not(news, is_chat));
    }
    news.push_back({now, item});
    ++news_count;
  };
  const auto add_to_answer = [&](const AdminReply& part) {
    if (!part.text.empty() && answer_lines.size() < CommandAnswer::most_lines)
      answer_lines.emplace_back(part.text.str());
    if (part.last) answer = {part.ok, std::exchange(answer_lines, {}), now};
  };
  const auto begin_match = [&](const MapOffer& offer) {
    map_name = offer.name.str();
    pings.clear();
    emotes.clear();
    summary.reset();
  };
  const auto add_preview = [&](const MapPreview& preview) {
    if (previews.size() == previews_kept) previews.clear();
    previews[std::string(preview.name.str())] = preview;
  };
  std::visit(Overloaded{[&](const Welcome& m) { server_name = m.server_name.str(); }, begin_match, add_preview,
                        [&](const MatchState& m) { match_state = m; }, [&](const Scoreboard& m) { scoreboard = m; },
                        [&](const Introduction& m) { players[m.id] = m; }, [&](const ChatLine& m) { add_news(m); },
                        [&](const KillNotice& m) { add_news(m); }, [&](const MilestoneNotice& m) { add_news(m); },
                        [&](const PingNotice& m) { keep_latest(pings, {m.who, m.spot, now}); },
                        [&](const EmoteNotice& m) { keep_latest(emotes, {m.who, m.emote, now}); },
                        [&](const PartyState& m) { party = m; }, [&](const LobbyPage& m) { lobby = m; },
                        [&](const LobbySetup& m) { setup = m; }, [&](const MatchSummary& m) { summary = m; },
                        [&](const RoleNotice& m) { role = m.role; }, add_to_answer, [](const auto&) {}},
             message);
}

}  // namespace gridfire
