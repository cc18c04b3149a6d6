#include "client/ui/menus/menus.hpp"
#include "common/core/error.hpp"

namespace gridfire {
namespace {

constexpr int servers_per_page = 5;

struct ServerColumns {
  explicit ServerColumns(Box row)
      : name(row.inset(16, 0)),
        ping(name.cut_right(64, 16)),
        players(name.cut_right(104, 16)),
        mode(name.cut_right(136, 16)),
        map(name.cut_right(136, 16)) {}

  Box name, ping, players, mode, map;
};

void draw_server(Canvas& canvas, Box row, const ListedServer& server) {
  const ServerColumns columns(row);
  const std::string address = server.invite.address();
  const std::string_view name = server.status ? server.status->name.str() : server.remembered_name;
  Box lines = columns.name.inset(0, 6);
  canvas.text(name.empty() ? address : name, lines.cut_top(22),
              server.status ? theme::strong : theme::strong.in(theme::dim));
  canvas.text(Phrase("{}  ·  {}{}", server.on_lan ? "LAN" : "Recent", address,
                     server.status && server.status->password ? "  ·  Password" : ""),
              lines, {12, false, theme::dim});
  if (!server.status) {
    canvas.text(server.other_version ? "Another version" : "No answer", row.inset(16, 0), theme::note.to_right());
    return;
  }
  const ServerStatus& status = *server.status;
  canvas.text(Phrase::title(status.map.str()), columns.map, theme::small);
  canvas.text(facts_of(status.mode).title, columns.mode, theme::small);
  Box heads = columns.players.inset(0, 6);
  if (status.bots > 0)
    canvas.text(Phrase("+ {} bot{}", status.bots, status.bots == 1 ? "" : "s"), heads.cut_bottom(18),
                TextStyle{12, false, theme::dim}.to_right());
  canvas.text(Phrase("{} / {}", status.players, status.max_players), heads, theme::small.to_right());
  const Tint quality = server.ping < 80ms ? palette::health : server.ping < 160ms ? palette::gold : theme::danger;
  canvas.text(Phrase("{} ms", server.ping / 1ms), columns.ping, theme::small.in(quality).to_right());
}

}  // namespace

std::optional<Invite> Menus::server_list(Gui& gui, Box box, std::span<const ListedServer> servers) {
  Canvas& canvas = gui.canvas;
  const ServerColumns heads(box.cut_top(20, 6));
  canvas.text("ON YOUR NETWORK, AND RECENT", heads.name, theme::caption);
  canvas.text("MAP", heads.map, theme::caption);
  canvas.text("MODE", heads.mode, theme::caption);
  canvas.text("PLAYERS", heads.players, theme::caption.to_right());
  canvas.text("PING", heads.ping, theme::caption.to_right());
  if (servers.empty()) {
    canvas.fill(box, theme::well, theme::radius);
    Box lines = box.centred(box.w, 52);
    canvas.text("Looking for games on your network…", lines.cut_top(28), theme::strong.centred());
    canvas.text("Paste a friend's invite above, or host a game yourself.", lines, theme::note.centred());
  }
  std::optional<Invite> chosen;
  for (const ListedServer& server : servers) {
    const Box row = box.cut_top(52, 6);
    if (gui.tile(widget_id(server.invite.host, server.invite.port), row).activated) chosen = server.invite;
    draw_server(canvas, row, server);
  }
  return chosen;
}

MenuChoice Menus::draw_join(Gui& gui, const MenuData& data) {
  Box box = gui.dialog("Join a game", 900, 564);
  Box foot = box.cut_bottom(44, 20);
  Box entry = box.cut_top(48, 4);
  const Box join = entry.cut_right(120, 8);
  const Box paste = entry.cut_right(100, 8);
  constexpr std::size_t longest_invite = 600;
  const std::string before = address_;
  bool entered = gui.field(entry, address_, {.placeholder = "Invite or address", .most_bytes = longest_invite});
  if (gui.button(paste, "Paste")) address_ = clean_text(gui.clipboard.get(), longest_invite);
  entered = gui.button(join, "Join", Emphasis::primary) || entered;
  if (address_ != before) address_fault_.clear();
  gui.canvas.text(address_fault_, box.cut_top(24, 4).inset(16, 0), theme::small.in(theme::danger));

  const int pages = std::max(1, (static_cast<int>(data.servers.size()) + servers_per_page - 1) / servers_per_page);
  list_page_ = std::min(list_page_, pages - 1);
  const auto rest = std::span(data.servers).subspan(static_cast<std::size_t>(list_page_) * servers_per_page);
  const std::optional<Invite> listed =
      server_list(gui, box, rest.first(std::min<std::size_t>(rest.size(), servers_per_page)));
  back_button(gui, foot.cut_left(140));
  gui.pager(foot.cut_right(200), list_page_, pages);

  if (listed) return *listed;
  try {
    if (entered) return Invite::parse(address_);
  } catch (const Error& error) {
    address_fault_ = error.what();
  }
  return {};
}

}  // namespace gridfire
