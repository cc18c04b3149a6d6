#include "server/host/commands/call.hpp"

#include "common/core/error.hpp"
#include "server/host/commands/command_words.hpp"

namespace gridfire {

Page::Page(const Call& call, std::size_t total) : count(total) {
  constexpr std::size_t page_length = 8;
  // The game shows these two on a page of their own, and no player can make them longer.
  const bool fixed_list = call.name == "help" || call.name == "settings";
  if ((call.seat == nullptr || fixed_list) && call.words.empty()) return;
  const std::size_t pages = std::max<std::size_t>((total + page_length - 1) / page_length, 1);
  const auto number = static_cast<std::size_t>(call.words.empty() ? 1 : blaming("The page", [&] {
    return whole_number(join_words(call.words), 1, static_cast<std::int64_t>(pages));
  }));
  first = (number - 1) * page_length;
  count = std::min(page_length, total - first);
  if (number < pages) {
    footer = fmt::format("This is page {} of {}. {}{} {} shows the next.", number, pages,
                         call.seat != nullptr ? "/" : "", call.name, number + 1);
  }
}

void Page::add_footer(std::vector<std::string>& lines) const {
  if (!footer.empty()) lines.push_back(footer);
}

}  // namespace gridfire
