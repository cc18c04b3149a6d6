#include "client/session/hud_state.hpp"

#include <algorithm>
#include <utility>

#include "common/core/overloaded.hpp"

namespace gridfire {

std::string_view HudState::name_of(EntityId id) const {
  const auto found = players.find(id);
  return found == players.end() ? std::string_view() : found->second.name.str();
}

void HudState::note(const ServerMessage& message, Instant now) {
  const auto add_news = [&](const auto& item) {
    if (news.size() == news_kept) {
      const auto is_chat = [](const News& old) { return std::holds_alternative<ChatLine>(old.item); };
      news.erase(std::ranges::find(news, std::ranges::count_if(news, is_chat) > chat_kept, is_chat));
    }
    news.push_back({now, item});
    ++news_count;
  };
  const auto add_to_answer = [&](const AdminReply& part) {
    if (!part.text.empty() && answer_lines.size() < CommandAnswer::most_lines)
      answer_lines.emplace_back(part.text.str());
    if (part.last) answer = {part.ok, std::exchange(answer_lines, {}), now};
  };
  std::visit(Overloaded{[&](const Welcome& m) { server_name = m.server_name.str(); },
                        [&](const MapOffer& m) { map_name = m.name.str(); },
                        [&](const MatchState& m) { match_state = m; }, [&](const Scoreboard& m) { scoreboard = m; },
                        [&](const Introduction& m) { players[m.id] = m; }, [&](const ChatLine& m) { add_news(m); },
                        [&](const KillNotice& m) { add_news(m); }, [&](const MilestoneNotice& m) { add_news(m); },
                        [&](const RoleNotice& m) { role = m.role; }, add_to_answer, [](const auto&) {}},
             message);
}

}  // namespace gridfire
