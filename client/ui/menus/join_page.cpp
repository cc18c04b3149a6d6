#include "client/ui/menus/menus.hpp"
#include "common/core/error.hpp"
#include "common/hub/hub_names.hpp"

namespace gridfire {
namespace {

constexpr int servers_per_page = 5;

/// A narrow screen has no room for the map and the mode, which then stand under the name.
struct ServerColumns {
  ServerColumns(Box row, bool narrow)
      : name(row.inset(16, 0)),
        ping(name.cut_right(56, 8)),
        players(name.cut_right(narrow ? 64 : 104, narrow ? 8 : 16)),
        mode(narrow ? Box{} : name.cut_right(136, 16)),
        map(narrow ? Box{} : name.cut_right(136, 16)) {}

  Box name, ping, players, mode, map;
};

void draw_server(Canvas& canvas, Box row, const ListedServer& server) {
  const ServerColumns columns(row, canvas.narrow());
  const std::optional<HubCode> code = HubCode::parse(server.invite.code);
  const std::string address = server.on_hub && code ? code->spelled() : place_of(server.invite);
  const std::string_view name = server.status ? server.status->name.str() : server.remembered_name;
  Box lines = columns.name.inset(0, 6);
  canvas.text(name.empty() ? address : name, lines.cut_top(22),
              server.status ? theme::strong : theme::strong.in(theme::dim));
  const std::string_view source = server.on_hub ? "Hub" : server.on_lan ? "LAN" : "Recent";
  const std::string_view lock = server.status && server.status->password ? "  ·  Password" : "";
  canvas.text(server.status && canvas.narrow() ? Phrase("{}  ·  {}{}", facts_of(server.status->mode).title,
                                                        std::string_view(Phrase::title(server.status->map.str())), lock)
                                               : Phrase("{}  ·  {}{}", source, address, lock),
              lines, {12, false, theme::dim});
  if (!server.status) {
    // A game with a code is not asked how it is, so its silence means nothing.
    canvas.text(server.other_version     ? "Another version"
                : server.recent && !code ? "No answer"
                                         : "Join",
                row.inset(16, 0), theme::note.to_right());
    return;
  }
  const ServerStatus& status = *server.status;
  if (!canvas.narrow()) {
    canvas.text(Phrase::title(status.map.str()), columns.map, theme::small);
    canvas.text(facts_of(status.mode).title, columns.mode, theme::small);
  }
  Box heads = columns.players.inset(0, 6);
  if (status.bots > 0)
    canvas.text(Phrase("+ {} bot{}", status.bots, status.bots == 1 ? "" : "s"), heads.cut_bottom(18),
                TextStyle{12, false, theme::dim}.to_right());
  canvas.text(Phrase("{} / {}", status.players, status.max_players), heads, theme::small.to_right());
  const Tint quality = server.ping < 80ms ? palette::health : server.ping < 160ms ? palette::gold : theme::danger;
  canvas.text(Phrase("{} ms", server.ping / 1ms), columns.ping, theme::small.in(quality).to_right());
}

}  // namespace

Invite invite_typed(std::string_view text, std::optional<Invite> hub) {
  const std::optional<HubCode> code = HubCode::parse(text);
  if (!code || !code->is_issued()) return Invite::parse(text);
  if (!hub) throw Error("A code needs its hub. Name the hub below, or type HUB/CODE.");
  hub->code = code->to_string();
  return *hub;
}

std::optional<Invite> Menus::server_list(Gui& gui, Box box, std::span<const ListedServer> servers,
                                         const MenuData& data) {
  Canvas& canvas = gui.canvas;
  const ServerColumns heads(box.cut_top(20, 6), canvas.narrow());
  canvas.text("GAME", heads.name, theme::caption);
  if (!canvas.narrow()) {
    canvas.text("MAP", heads.map, theme::caption);
    canvas.text("MODE", heads.mode, theme::caption);
  }
  canvas.text("PLAYERS", heads.players, theme::caption.to_right());
  canvas.text("PING", heads.ping, theme::caption.to_right());
  if (servers.empty()) {
    canvas.fill(box, theme::well, theme::radius);
    Box lines = box.centred(box.w, 52);
    canvas.text(data.in_page       ? (data.hub.trouble.empty() ? "No games are listed here just now"
                                                               : "The list cannot be had just now")
                : data.hub.address ? "Looking on your network and at the hub…"
                                   : "Looking for games on your network…",
                lines.cut_top(28), theme::strong.centred());
    canvas.text("Paste a friend's link above, or type their code.", lines, theme::note.centred());
  }
  std::optional<Invite> chosen;
  for (const ListedServer& server : servers) {
    const Box row = box.cut_top(52, 6);
    if (gui.tile(widget_id(place_of(server.invite)), row).activated) chosen = server.invite;
    draw_server(canvas, row, server);
  }
  return chosen;
}

MenuChoice Menus::draw_join(Gui& gui, const MenuData& data) {
  // A page has the hub that served it, and no other.
  Box box = gui.dialog("Join a game", 900, data.in_page ? 564 : 644);
  Box foot = box.cut_bottom(44, data.in_page ? 20 : 12);
  const Box hub = data.in_page ? Box{} : box.cut_bottom(68, 20);
  Box entry = box.cut_top(48, 4);
  const Box join = entry.cut_right(gui.canvas.narrow() ? 80 : 120, 8);
  const Box paste = entry.cut_right(gui.canvas.narrow() ? 80 : 100, 8);
  constexpr std::size_t longest_invite = 600;
  const std::string before = address_;
  bool entered = gui.field(entry, address_, {.placeholder = "Link, code or address", .most_bytes = longest_invite});
  if (gui.button(paste, "Paste")) address_ = clean_text(gui.clipboard.get(), longest_invite);
  entered = gui.button(join, "Join", Emphasis::primary) || entered;
  if (address_ != before) address_fault_.clear();
  gui.canvas.text(address_fault_, box.cut_top(24, 4).inset(16, 0), theme::small.in(theme::danger));

  const int pages = std::max(1, (static_cast<int>(data.servers.size()) + servers_per_page - 1) / servers_per_page);
  list_page_ = std::min(list_page_, pages - 1);
  const auto rest = std::span(data.servers).subspan(static_cast<std::size_t>(list_page_) * servers_per_page);
  const std::optional<Invite> listed =
      server_list(gui, box, rest.first(std::min<std::size_t>(rest.size(), servers_per_page)), data);
  if (!data.in_page)
    hub_field(gui, hub, data, "A hub's address. It lists games from anywhere, and knows their codes.", entered);
  back_button(gui, foot.cut_left(gui.canvas.narrow() ? 90 : 140, 8));
  if (data.in_page && gui.button(foot.cut_left(gui.canvas.narrow() ? 124 : 160), "Play alone")) page = Page::modes;
  gui.pager(foot.cut_right(std::min(foot.w, 200.F)), list_page_, pages);

  if (listed) return *listed;
  try {
    if (!entered) return {};
    const std::string& named = preferences_.hub.empty() ? data.joined_hub : preferences_.hub;
    return invite_typed(address_, data.in_page || named.empty() ? data.hub.address : hub_named(named));
  } catch (const Error& error) {
    address_fault_ = error.what();
  }
  return {};
}

}  // namespace gridfire
