#include "tests/support/arena/arena.hpp"

#include <cmath>

#include "client/session/shared_work.hpp"
#include "common/core/error.hpp"
#include "server/content/rules_file.hpp"
#include "server/mapfile/furnish.hpp"
#include "tests/support/channel/seeded_openssl.hpp"
#include "tests/support/drawing/drawing.hpp"

namespace gridfire {
namespace {

constexpr auto tick_length = std::chrono::ceil<Duration>(Ticks{1});

Duration scaled(Duration length, double factor) { return std::chrono::duration_cast<Duration>(length * factor); }

}  // namespace

std::shared_ptr<const Map> drawn_map(std::string_view rows) {
  const Drawing drawing(rows);
  Map map{.grid = drawing.grid};
  for (const auto& [letter, cell] : drawing.letters) {
    if (letter == 'S') map.markers.push_back({.cell = cell});
    put_drawn_thing(map, letter, cell);
  }
  return std::make_shared<Map>(std::move(map));
}

std::shared_ptr<const Map> open_map(Cell size, int pillar_percent) {
  LoadedMap loaded{.map = {.grid = Grid(size.x, size.y)}};
  Random random{1};
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const bool edge = x == 0 || y == 0 || x == size.x - 1 || y == size.y - 1;
      if (edge || random.percent(pillar_percent)) loaded.map.grid.set({x, y}, Ground::wall);
    }
  }
  furnish(loaded);
  return std::make_shared<Map>(std::move(loaded.map));
}

HostSettings quiet_settings() {
  HostSettings settings{{.rotation = {{"first", ModeKind::dm}},
                         .rules = default_rules(),
                         .match = {.score_limit = 0, .time_limit = Ticks{0}, .damage_scale = {}}}};
  settings.admin_token = "the token";
  settings.secret_key = {1, 2, 3};
  return settings;
}

bool Guest::playing() const {
  const Playfield* field = session->playfield();
  return field != nullptr && field->views().newest() != nullptr;
}

bool Guest::was_told(std::string_view words) const {
  return std::ranges::any_of(chat, [&](const std::string& line) { return line.find(words) != std::string::npos; });
}

Arena::Arena(std::shared_ptr<const Map> map, HostSettings settings, std::uint64_t seed, MatchWatcher* watcher)
    : maps{{"first", std::move(map)}}, random_{seed}, shared_(std::make_shared<SharedWork>()) {
  settings.match.seed = seed;
  HostServices services;
  services.send = [this](const Route& route, ByteView datagram) { send_down(route, datagram); };
  services.entropy = entropy();
  services.load_map = [this](const std::string& name, const std::string&) {
    if (!maps.contains(name)) throw Error("There is no map {}.", name);
    return NamedMap{name, maps.at(name)};
  };
  services.maps_for = [this](ModeKind, int) {
    std::vector<std::string> names;
    names.reserve(maps.size());
    for (const auto& entry : maps) names.push_back(entry.first);
    return names;
  };
  services.run_aside = [this](std::function<void()> work) {
    if (loading_time == Duration{}) return work();
    work_aside_ = std::move(work);
    work_done_ = now_ + loading_time;
  };
  services.log = [this](Severity, std::string_view event, std::string_view text) {
    log.push_back(fmt::format("{}: {}", event, text));
  };
  services.unix_time = [this] { return now_.time_since_epoch() / 1s; };
  services.store_result = [this](MatchResult result) { results.push_back(std::move(result)); };
  services.store_rule = [this](const AccessRule& rule, const Stored& stored) {
    saved_rules.push_back(rule);
    stored({});
  };
  host_.emplace(settings, std::move(services), now_, watcher);
}

Entropy Arena::entropy() {
  return
      [this](ByteSpan out) { std::ranges::generate(out, [&] { return static_cast<std::uint8_t>(random_.next()); }); };
}

Instant Arena::clock_of(const Guest& guest, Instant time) {
  return Instant(scaled(time.time_since_epoch(), guest.settings.clock_rate));
}

Guest& Arena::add(GuestSettings settings) {
  Guest& guest = guests.emplace_back();
  guest.settings = std::move(settings);
  guest.address = guest.settings.address.value_or(Address::loopback());
  rebind(guest);
  if (!guest.settings.session.identity) guest.settings.session.identity = token_key(std::to_string(++identities_made_));
  guest.up = FaultyLink(random_.next(), guest.settings.link);
  guest.down = FaultyLink(random_.next(), guest.settings.link);
  guest.next_frame = now_ + 1us * random_.below(16'000);
  if (guest.settings.style) guest.autoplayer.emplace(*guest.settings.style, random_.next(), paths_, feel);
  if (guest.settings.browser) dial_channel(guest);
  redial(guest);
  return guest;
}

void Arena::send_down(const Route& route, ByteView datagram) {
  if (route.carrier == Carrier::data_channel) return channels_->send(route, datagram);
  const auto found = by_address_.find(route.remote);
  if (found == by_address_.end()) return to_others(route, datagram);
  check_size(*found->second, datagram);
  found->second->down.send(route, datagram, now_);
}

void Arena::send_up(Guest& guest, ByteView datagram) {
  check_size(guest, datagram);
  guest.up.send({.remote = guest.address}, datagram, now_);
}

void Arena::dial_channel(Guest& guest) {
  if (!channels_) {
    seed_openssl(random_.next());
    const auto deliver = [this](const Route& route, const Origin& origin, ByteView datagram, Instant arrival) {
      host_->receive(route, origin, datagram, arrival);
    };
    channels_.emplace(ChannelLimits{}, ChannelServices{entropy(), std::bind_front(&Arena::send_down, this), deliver});
  }
  rebind(guest);
  guest.channel.emplace(channels_->access(), entropy(), std::bind_front(&Arena::send_up, this, std::ref(guest)), now_);
  guest.channel_deadline = now_ + 5s;
}

bool Arena::tend_channel(Guest& guest) {
  guest.channel->update(now_);
  if (guest.channel_deadline == Instant::max()) return true;
  if (guest.channel->is_open()) {
    // The page begins its session when the channel opens.
    guest.channel_deadline = Instant::max();
    redial(guest);
  } else if (now_ >= guest.channel_deadline) {
    dial_channel(guest);
  }
  return guest.channel->is_open();
}

void Arena::redial(Guest& guest) {
  const auto send = [this, &guest](ByteView datagram) {
    guest.channel ? guest.channel->send(datagram) : send_up(guest, datagram);
  };
  guest.session.emplace(guest.settings.session,
                        SessionServices{.send = send,
                                        .entropy = entropy(),
                                        .load_bundle = [&guest](const Digest&) { return guest.settings.cached; },
                                        .shared = guest.settings.shares_work ? shared_ : nullptr},
                        clock_of(guest, now_));
}

Guest& Arena::join(GuestSettings settings) {
  Guest& guest = add(std::move(settings));
  run_until([&] { return guest.playing() || guest.session->stage() == Stage::ended; });
  return guest;
}

void Arena::rebind(Guest& guest) {
  by_address_.erase(guest.address);
  guest.address.port = next_port_++;
  by_address_[guest.address] = &guest;
}

void Arena::forget_guests() {
  guests = decltype(guests)();
  by_address_.clear();
  log = decltype(log)();
  nonces.clear();
}

void Arena::run(Duration length) {
  run_until([] { return false; }, length);
}

bool Arena::run_until(const std::function<bool()>& done, Duration limit) {
  const Instant end = now_ + limit;
  while (!done()) {
    // Guests do not affect each other between two ticks, so each may run all its frames in a row.
    const Instant from = now_;
    const Instant tick_starts = std::max(now_, next_tick_ + next_tick_late_);
    const Instant to = std::min({tick_starts, end, now_ + tick_length});
    for (Guest& guest : guests) {
      while (std::min(guest.next_frame, guest.next_wake) <= to) {
        now_ = std::max(from, std::min(guest.next_frame, guest.next_wake));
        guest.next_frame <= guest.next_wake ? frame(guest) : wake(guest);
      }
    }
    now_ = to;
    if (now_ == tick_starts) tick_host();
    if (now_ == end) return done();
  }
  return true;
}

CommandResult Arena::command(std::string_view line) {
  const auto answer = std::make_shared<std::optional<CommandResult>>();
  host_->command(line, now_, [answer](const CommandResult& result) { *answer = result; });
  run_until([&] { return answer->has_value(); });
  return answer->value();
}

void Arena::tick_host() {
  const Duration late = lateness + (now_ - next_tick_);
  next_tick_ += tick_length;
  next_tick_late_ = tick_jitter > 0ms && random_.percent(10) ? tick_jitter * random_.below(1000) / 1000 : 0ms;
  if (work_aside_ && now_ >= work_done_) std::exchange(work_aside_, {})();
  for (Guest& guest : guests) {
    guest.up.deliver(now_, [this](const Route& route, ByteView datagram, Instant arrival) {
      if (channels_ && channels_->receive(route, Origin(route.remote), datagram, arrival)) return;
      host_->receive(route, datagram, arrival);
    });
  }
  if (channels_ && now_ >= next_channel_update_) {
    next_channel_update_ = now_ + DataChannels::update_interval;
    channels_->update(now_);
  }
  if (!host_->asleep()) around_tick([&] { host_->tick(now_, late); });
  terrain_audit.note(world());
}

void Arena::receive(Guest& guest) {
  guest.down.deliver(now_, [&](const Route& route, ByteView datagram, Instant arrival) {
    if (route.remote != guest.address) return;
    if (!guest.channel) return take_datagram(guest, datagram, arrival);
    guest.channel->receive(datagram, now_, [&](ByteView message) { take_datagram(guest, message, arrival); });
  });
}

void Arena::take_datagram(Guest& guest, ByteView datagram, Instant arrival) {
  Session& session = *guest.session;
  if (guest.autoplayer) {
    guest.autoplayer->receive(session, datagram, clock_of(guest, arrival));
  } else {
    session.receive(datagram, clock_of(guest, arrival));
  }
  check_view(guest);
  const HudState& hud_state = session.hud_state();
  for (; guest.news_read < hud_state.news_count; ++guest.news_read) {
    const News& news = hud_state.news.at(hud_state.news.size() - (hud_state.news_count - guest.news_read));
    if (const auto* line = std::get_if<ChatLine>(&news.item)) guest.chat.emplace_back(line->text.str());
  }
}

void Arena::frame(Guest& guest) {
  guest.next_frame += scaled(1s, 1 / guest.settings.frames_per_second);
  guest.next_wake = Instant::max();
  if (guest.frozen) return;
  receive(guest);
  if (guest.channel && !tend_channel(guest)) return;
  if (guest.autoplayer) {
    guest.autoplayer->play(*guest.session, clock_of(guest, now_));
  } else {
    guest.session->update(guest.input, clock_of(guest, now_));
  }
  if (guest.on_frame && guest.playing()) guest.on_frame(guest.session->frame());
  if (!guest.settings.drawing_time) return;

  guest.next_wake = now_ + *guest.settings.drawing_time;
  std::optional<Instant> snapshot_by = guest.session->next_snapshot_by();
  if (snapshot_by) *snapshot_by += now_ - clock_of(guest, now_);
  guest.next_frame =
      guest.pacer.advance(now_, static_cast<int>(std::lround(guest.settings.frames_per_second)), snapshot_by);
}

void Arena::wake(Guest& guest) {
  const Instant clock = clock_of(guest, now_);
  guest.session->update_between_frames(guest.autoplayer ? guest.autoplayer->input() : guest.input, clock);
  // A real sleep lasts a little longer than was asked for.
  guest.next_wake = now_ + std::min<Duration>(guest.session->next_input_at() - clock, 1s) + 100us;
}

void Arena::check_size(const Guest& guest, ByteView datagram) {
  const std::size_t most = guest.settings.browser ? max_record_size : max_datagram_size;
  if (datagram.size() > most) violations.push_back(fmt::format("a datagram of {} bytes", datagram.size()));
}

void Arena::check_view(const Guest& guest) {
  if (guest.session->report().decode_errors > 0) violations.emplace_back("a decode error");
  if (!guest.playing()) return;
  const HistoryFrame* frame = world().history.at(guest.view().tick);
  if (frame == nullptr) return;
  ++views_checked;
  if (!terrain_audit.agrees(*guest.session->playfield())) {
    violations.push_back(fmt::format("the terrain differs from the server's on tick {}", number_of(frame->tick)));
  }
  for (const Body& body : guest.view().bodies) {
    const Body* truth = frame->find(body.id);
    if (truth != nullptr && *truth == body) continue;
    violations.push_back(
        fmt::format("body {} differs from history on tick {}", index_of(body.id), number_of(frame->tick)));
  }
}

}  // namespace gridfire
