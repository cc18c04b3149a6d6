// This file draws the one field that names a hub, which the Join and Host screens share.

#include "client/ui/menus/menus.hpp"
#include "common/core/error.hpp"
#include "common/hub/hub_names.hpp"

namespace gridfire {

bool Menus::hub_field(Gui& gui, Box box, const MenuData& data, std::string_view note, bool settle) {
  Box entry = box.cut_top(44, 4);
  const std::string before = hub_draft_.value_or(preferences_.hub);
  std::string text = before;
  const bool offers = text.empty() && !data.joined_hub.empty();
  const bool changed = text != preferences_.hub;
  const Box side = offers || changed ? entry.cut_right(offers ? entry.w * 0.6F : 96, 8) : Box{};
  settle = gui.field(entry, text, {.placeholder = "No hub", .most_bytes = max_hub_text}) || settle;
  if (offers && gui.button(side, Phrase("Use {}", data.joined_hub))) {
    text = data.joined_hub;
    settle = true;
  }
  if (changed && !offers) settle = gui.button(side, "Use") || settle;
  if (text != before) hub_fault_.clear();
  hub_draft_ = text;

  if (settle || text.empty()) {
    try {
      // A pasted link names its hub too, and what follows its `?` is a game's password.
      const bool is_link = !text.empty() && !Invite::parse(text).code.empty();
      const std::size_t token_mark = is_link ? text.size() : std::min(text.find('?'), text.size());
      preferences_.hub = text.empty() ? "" : name_of_hub(hub_named(text)) + text.substr(token_mark);
      hub_draft_.reset();
    } catch (const Error& error) {
      hub_fault_ = error.what();
    }
  }
  // Only the Join screen asks the hub anything.
  const std::string& fault = hub_fault_.empty() && page == Page::join && !changed ? data.hub.trouble : hub_fault_;
  gui.canvas.text(fault.empty() ? note : fault, box.inset(16, 0),
                  fault.empty() ? theme::note : theme::small.in(theme::danger));
  return !hub_draft_;
}

bool Menus::hub_row(Gui& gui, Box box, const MenuData& data, bool settle) {
  const bool good = hub_field(gui, one_of(gui.canvas, box, 0, 2), data,
                              "A hub's address. It lets friends join from anywhere.", settle);
  if (hub_draft_.value_or(preferences_.hub).empty()) return good;
  Box listing = one_of(gui.canvas, box, 1, 2);
  gui.toggle(listing.cut_top(44, 4), "Be in the hub's list", listed_);
  gui.canvas.text(!listed_            ? "Only those with the link or the code can find it."
                  : password_.empty() ? "Strangers can find this game, and join it."
                                      : "Strangers can see this game, but need the password.",
                  listing.inset(16, 0), theme::note);
  return good;
}

}  // namespace gridfire
