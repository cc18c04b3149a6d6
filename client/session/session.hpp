#pragma once

#include <array>
#include <functional>
#include <memory>

#include "client/session/frame.hpp"
#include "client/session/hud_state.hpp"
#include "client/session/link_report.hpp"
#include "common/rules/avatar.hpp"

namespace gridfire {

struct SessionSettings {
  std::string name;
  /// The player's secret, from which its key for this server is derived. Without one the player is new every time.
  std::optional<Digest> identity;
  /// The secret lives in a hub's page that came over plain HTTP, so the server must keep no role for it.
  bool identity_is_exposed = false;
  std::string password;
  /// It comes from an invite or an earlier join. A server with another key is refused before anything is proved.
  std::optional<Digest> server_key;
  std::optional<ReturnToken> token;
  /// Makes the player an admin. Only a proof of it is sent.
  std::string admin_token;
  bool spectator = false;
  /// Any will do. Tests start near the limits of the wire.
  std::int64_t first_packet_number = 0;
};

/// A session's only ways to the world outside. It has no socket, clock or files of its own.
struct SessionServices {
  std::function<void(ByteView)> send;
  Entropy entropy;
  /// The cache of map bundles, by hash. Either may be empty.
  std::function<std::optional<Bytes>(const Digest&)> load_bundle;
  std::function<void(const Digest&, ByteView)> store_bundle;
  /// Lets many sessions in one program share what is slow to make. May be null.
  std::shared_ptr<struct SharedWork> shared;
  std::function<bool()> relayed = [] { return false; };
};

enum class Stage : std::uint8_t { connecting, joining, downloading, playing, ended };

struct Ending {
  enum class Cause : std::uint8_t { left, no_answer, wrong_version, key_changed, refused, timed_out, bad_data };

  Cause cause = Cause::left;
  std::optional<DisconnectReason> reason;  ///< The server's reason, when `refused`.
  std::string text;                        ///< The cause and the cure, for a person.
};

class Playfield;

/// One player's connection to one server, from the handshake to the disconnect.
class Session {
 public:
  Session(SessionSettings settings, SessionServices services, Instant now);
  Session(Session&&) noexcept;
  Session& operator=(Session&&) noexcept;
  ~Session();

  void receive(ByteView datagram, Instant now);
  /// Predicts the ticks that are due with `input`, whose `lag` is filled in here, and sends what is due. Call it once
  /// a frame, after `receive`.
  void update(const Input& input, Instant now);
  /// A program that sleeps between frames may call this when it has drawn, and again at each `next_input_at`. Keys
  /// then leave at the last moment before their tick, and not with the last frame before it.
  void update_between_frames(const Input& input, Instant now);
  /// `Instant::max()` when no input is awaited.
  [[nodiscard]] Instant next_input_at() const;
  /// A program that draws sixty frames a second by its own timer does best to begin them in step with this, just
  /// after each snapshot arrives.
  [[nodiscard]] std::optional<Instant> next_snapshot_by() const;
  /// What to draw as of the last `update`. Each call hands over the cues since the one before.
  const Frame& frame();

  /// Chat, or a command that starts with a slash. "/login TOKEN" sends only a proof of the token.
  void say(std::string_view text, bool team_only);
  /// Sends a message reliably, or drops it if there is no connection.
  void send(const ClientMessage& message);
  /// Runs a command, whose answer comes in `HudState::answer`. Throws `Error` if the words are too long.
  void command(const std::vector<std::string>& words) { send(RunCommand{pack_words(words)}); }
  void leave(Instant now);

  [[nodiscard]] Stage stage() const;
  /// From zero to one, while downloading.
  [[nodiscard]] double progress() const;
  /// It is valid once the stage is `ended`.
  [[nodiscard]] const Ending& ending() const;
  /// The key that the server showed: to pin, or to offer to the player after `key_changed`.
  [[nodiscard]] std::optional<Digest> server_key() const;
  /// To store for `SessionSettings::token`, once joined.
  [[nodiscard]] std::optional<ReturnToken> token() const;
  [[nodiscard]] const HudState& hud_state() const;
  [[nodiscard]] LinkReport report() const;
  /// The world as decoded and predicted, for pilots and tests. Null unless playing.
  [[nodiscard]] const Playfield* playfield() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gridfire
