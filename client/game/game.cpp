#include "client/game/game.hpp"

#include <utility>

#include "client/assets/assets.hpp"
#include "common/core/error.hpp"
#include "common/hub/hub_names.hpp"
#include "common/net/fields.hpp"

namespace gridfire {
namespace {

/// The screen sets the pace, and this limit matters only where the driver fails to wait, as for a hidden window.
constexpr int frame_limit_with_vsync = 250;
/// Software renderers have no vsync, and spend the processor's time on every frame.
constexpr int frame_limit_without_vsync = 60;
constexpr int frame_limit_of_unfocused_menu = 20;

/// Makes a name for a player who has not chosen one. The login name is not offered to strangers.
std::string made_up_name(const Entropy& entropy) {
  constexpr std::array<std::string_view, 8> callsigns{"Rookie", "Scout", "Ranger",   "Ace",
                                                      "Nomad",  "Rover", "Maverick", "Drifter"};
  const auto [word, number] = random_bytes<2>(entropy);
  return fmt::format("{}{}", callsigns[word % callsigns.size()], 10 + number % 90);
}

/// Makes sixty bits, in letters that are hard to mistake when read aloud.
std::string made_up_password(const Entropy& entropy) {
  constexpr std::string_view letters = "abcdefghijkmnpqrstuvwxyz23456789";
  std::string password;
  for (const std::uint8_t byte : random_bytes<12>(entropy)) {
    if (password.size() % 5 == 4) password += '-';
    password += letters[byte % letters.size()];
  }
  return password;
}

std::string last_joined_hub(const std::vector<KnownServer>& servers) {
  const auto found =
      std::ranges::find_if(servers, [](const KnownServer& server) { return !server.invite.code.empty(); });
  return found == servers.end() ? "" : name_of_hub(found->invite);
}

}  // namespace

Game::Game(GameOptions options, GameServices services)
    : services_(std::move(services)),
      now_(services_.now()),
      storage_(services_.open_storage([this](const std::string& text) { warn(text); })),
      content_(services_.list_content()),
      saved_(storage_->load_preferences()),
      preferences_(saved_),
      progress_(storage_->load_progress()),
      told_progress_(progress_),
      name_for_this_run_(options.name),
      faults_(options.faults),
      window_(open_window(
          {options.window_size, preferences_.full_screen, decode_png(asset_file("icon.png")), preferences_.window_size},
          [this](const InputEvent& event) { take(event); })),
      frame_limit_(
          options.frame_limit.value_or(window_->has_vsync() ? frame_limit_with_vsync : frame_limit_without_vsync)),
      shared_{
          services_, *storage_, *window_, sprites_, audio_, progress_, [this](const std::string& text) { warn(text); }},
      player_(shared_, preferences_),
      split_screen_(shared_, player_, preferences_),
      backdrop_(services_.start_exhibition, services_.entropy),
      menus_(preferences_, progress_) {
  menu_data_.in_page = services_.in_page;
  player_.can_quit = !services_.in_page;
  if (saved_.name.empty()) {
    saved_.name = made_up_name(services_.entropy);
    storage_->save_preferences(saved_);
  }
  preferences_.name = options.name.empty() ? saved_.name : options.name;
  open(std::move(options.opening), options.spectator);
  if (!options.notice.empty()) notices_.add(options.notice, now_);
}

void Game::open(Opening opening, bool spectator) {
  now_ = services_.now();
  close_screens();
  if (const auto* launch = std::get_if<Launch>(&opening)) connect(*launch);
  if (const auto* invite = std::get_if<Invite>(&opening))
    connect({.where = *invite, .name = preferences_.name, .spectator = spectator, .faults = faults_});
  if (auto* playback = std::get_if<Playback>(&opening)) {
    replay_.emplace(player_.gui, playback_.emplace(std::move(*playback)));
    playback_->update(services_.now());
    playback_->seek({});
  }
}

std::string_view Game::screen_name() {
  if (!player_.connection) return replay_ ? "replay" : "menus";
  return failed() ? "error" : frame() != nullptr && player_.match ? "match" : "connecting";
}

void Game::log(std::string text) const {
  std::ranges::replace(text, '\n', ' ');
  services_.log(clean_text(text, 2000));
}

void Game::warn(const std::string& text) {
  log(text);
  notices_.add(text, now_);
}

void Game::take(const InputEvent& event) {
  if (split_screen_.take(event, now_)) return;
  if (event.presses("F11")) {
    preferences_.full_screen = !preferences_.full_screen;
  } else if (replay_) {
    player_.gui.note_device(event);
    replay_->take(event);
  } else {
    player_.take(event, now_);
  }
}

void Game::close_screens() {
  save_progress();
  replay_.reset();
  split_screen_.close();
  player_.disconnect();
  moods_ = {};
  playback_.reset();
  search_.reset();
  menu_data_.fresh_password = made_up_password(services_.entropy);
  window_->set_title("Gridfire");
}

void Game::show_menus() {
  close_screens();
  content_ = services_.list_content();
}

void Game::connect(std::variant<Launch, Invite> where) {
  connect({.where = std::move(where), .name = preferences_.name, .faults = faults_});
}

void Game::connect(ConnectionPlan plan) {
  close_screens();
  player_.connect(std::move(plan), now_);
}

void Game::apply_preferences() {
  audio_.set_volumes({.master = as_float(preferences_.volume) / 100,
                      .music = as_float(preferences_.music_volume) / 100,
                      .effects = as_float(preferences_.effects_volume) / 100});
  window_->set_full_screen(preferences_.full_screen);
  if (const std::optional<Vec2i> size = window_->chosen_size()) preferences_.window_size = size;
  // A drag of a slider or of the window's edge is saved a few times, and not on each frame.
  if (preferences_ == considered_ || (!quit_ && now_ - saved_at_ < 500ms)) return;
  saved_at_ = now_;
  considered_ = preferences_;
  Preferences lasting = preferences_;
  if (lasting.name == name_for_this_run_) lasting.name = saved_.name;
  if (lasting != saved_) storage_->save_preferences(saved_ = lasting);
}

void Game::follow_progress(const HudState& hud_state) {
  if (note_progress(progress_, *frame(), hud_state)) {
    progress_is_saved_ = false;
    for (const std::string& news : news_between(std::exchange(told_progress_, progress_), progress_))
      notices_.add(news, now_);
  }
  // A write waits for the disk, so it is kept out of a fight.
  const MatchState& state = hud_state.match_state;
  if (state.match.phase != Phase::playing || state.paused || frame()->own.offer) save_progress();
}

void Game::save_progress() {
  if (!std::exchange(progress_is_saved_, true)) storage_->add_progress(progress_);
}

void Game::draw_backdrop(Duration elapsed) {
  audio_.set_mood({.piece = "menu"});
  if (!backdrop_scene_) backdrop_scene_.emplace(sprites_, audio_, SceneUse::backdrop);
  backdrop_scene_->set_flashes(!preferences_.fewer_flashes);
  backdrop_scene_->draw(player_.viewport, backdrop_.advance(elapsed), {}, elapsed);
}

void Game::step_menus(Duration elapsed) {
  try {
    if (auto content = content_()) {
      menu_data_.content = std::move(*content);
      menu_data_.joined_hub = last_joined_hub(storage_->load_servers());
    }
    if (menus_.page != Menus::Page::join) {
      search_.reset();
    } else {
      if (!search_) search_ = services_.search(storage_->load_servers());
      search_->name_hub(preferences_.hub);
      search_->update(now_);
      menu_data_.servers = search_->servers();
      menu_data_.hub = search_->hub();
    }
  } catch (const Error& error) {
    warn(error.what());
    menus_.page = Menus::Page::title;
  }

  draw_backdrop(elapsed);
  const MenuChoice choice = menus_.draw(player_.gui, menu_data_);
  if (const auto* launch = std::get_if<Launch>(&choice)) connect(*launch);
  if (const auto* invite = std::get_if<Invite>(&choice)) connect(*invite);
  if (const auto* replay = std::get_if<ListedReplay>(&choice)) watch(*replay);
  identity_transfer_.update(choice, services_, *storage_, shared_.warn);
  quit_ = quit_ || std::holds_alternative<QuitGame>(choice);
}

void Game::watch(const ListedReplay& replay) {
  try {
    open(Playback(services_.read_replay(replay.path), now_), false);
  } catch (const Error& error) {
    warn(fmt::format("{}: {}", replay.title, error.what()));
  }
}

void Game::step_match(Duration elapsed) {
  const HudState& hud_state = session()->hud_state();
  if (!player_.match) {
    window_->set_title("Gridfire - " + hud_state.server_name);
    menus_.page = Menus::Page::title;
  }
  audio_.set_mood(moods_.follow(*frame(), hud_state, player_.time_played(elapsed)));
  follow_progress(hud_state);
  const ExitTo exit_to = player_.draw_match(elapsed);
  if (exit_to != ExitTo::none) show_menus();
  quit_ = quit_ || exit_to == ExitTo::desktop;
}

void Game::step_error(ConnectionError& error, Duration elapsed) {
  // A key that was pressed for the fight must not answer the dialog before it is read.
  if (now_ - player_.view_changed < 600ms) player_.gui.navigator.drop_step();
  player_.match.reset();
  draw_backdrop(elapsed);
  const Answer answer = draw_connection_error(player_.gui, error);
  if (answer == Answer::yes) connect(player_.connection->remedied());
  if (answer == Answer::no) show_menus();
}

void Game::update_connection() {
  const std::optional<std::string> failure = player_.update(now_);
  if (!failure) return;
  log(*failure);
  split_screen_.close();
}

void Game::step_connection(Duration elapsed) {
  update_connection();
  if (frame() != nullptr) return step_match(elapsed);
  if (failed()) return step_error(*player_.connection->error(), elapsed);
  if (player_.draw_wait()) show_menus();
}

void Game::step_replay(Duration elapsed) {
  playback_->update(now_);
  const Frame& seen = playback_->frame();
  const double speed = playback_->paused() ? 0 : playback_->speed();
  const auto played = std::chrono::duration_cast<Duration>(elapsed * speed);
  if (seen.map != nullptr) audio_.set_mood(moods_.follow(seen, playback_->hud_state(), played));
  player_.draw_world(seen, playback_->hud_state(), played);
  if (!replay_->draw(seen, window_->size())) show_menus();
}

void Game::poll_window() {
  now_ = services_.now();
  if (!window_->poll()) return;
  if (frame() != nullptr) player_.match->request_exit(ExitTo::desktop);
  quit_ = frame() == nullptr;
}

bool Game::step() {
  poll_window();
  const Duration elapsed = now_ - std::exchange(frame_began_, now_);
  if (window_->lost_render_textures()) {
    player_.forget_scene();
    backdrop_scene_.reset();
  }
  split_screen_.arrange();
  player_.begin_frame(now_);
  if (replay_) {
    step_replay(elapsed);
  } else if (player_.connection) {
    step_connection(elapsed);
  } else {
    step_menus(elapsed);
  }
  notices_.draw(player_.canvas, now_);
  player_.gui.end();
  split_screen_.step(now_, elapsed);
  window_->show_pointer(frame() == nullptr || player_.match->wants_pointer());
  window_->confine_pointer(frame() != nullptr && player_.match->confines_pointer(*frame()));
  window_->expect_text(player_.gui.caret);
  window_->present();
  apply_preferences();
  if (quit_) save_progress();
  return !quit_;
}

void Game::step_unseen() {
  poll_window();
  save_progress();
  if (player_.connection) update_connection();
}

Instant Game::step_between_frames() {
  if (frame() == nullptr || !player_.match) return Instant::max();
  poll_window();
  return std::min(player_.update_between_frames(now_), split_screen_.update_between_frames(now_));
}

void Game::wait_for_next_frame(const SleepUntil& sleep_until) {
  const bool idle = shows_menus() && !window_->focused();
  const Session* playing = frame() != nullptr ? session() : nullptr;
  const Instant due =
      pacer_.advance(services_.now(), idle ? std::min(frame_limit_, frame_limit_of_unfocused_menu) : frame_limit_,
                     playing != nullptr ? playing->next_snapshot_by() : std::nullopt);
  // Keys are read again at the last moment before each of the server's ticks.
  for (Instant wake = services_.now(); playing != nullptr && wake < due; wake = step_between_frames())
    sleep_until(wake);
  sleep_until(due);
}

}  // namespace gridfire
