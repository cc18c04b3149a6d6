#include "client/game/server_connection.hpp"

#include "common/core/error.hpp"
#include "common/hub/hub_names.hpp"

namespace gridfire {

ServerConnection::ServerConnection(ConnectionPlan plan, const GameServices& services, const Storage& storage, Warn warn)
    : plan_(std::move(plan)),
      services_(services),
      storage_(storage),
      warn_(std::move(warn)),
      outward_(services.now().time_since_epoch().count(), plan_.faults),
      inward_(services.now().time_since_epoch().count() / 3, plan_.faults) {}

ServerConnection::~ServerConnection() {
  if (!session_) return;
  session_->leave(now_);
  send_due(Instant::max());
}

void ServerConnection::open_link() {
  if (plan_.launched != nullptr) {
    link_ = plan_.launched->open_guest_link();
    return;
  }
  if (const auto* launch = std::get_if<Launch>(&plan_.where)) {
    std::unique_ptr<LocalServer> server = services_.start_server(*launch, plan_.name, warn_);
    server_ = server.get();
    link_ = std::move(server);
    return;
  }
  invite_ = std::get<Invite>(plan_.where);
  apply_what_is_known();
  tokens_ = storage_.claim_tokens(plan_.name);
  link_ = services_.dial(invite_);
}

void ServerConnection::apply_what_is_known() {
  for (const KnownServer& known : storage_.load_servers()) {
    // A key in an invite outranks the pin. What was stored for one key is never used with another.
    if (!same_place(known.invite, invite_)) continue;
    if (invite_.key && invite_.key != known.invite.key) continue;
    key_was_pinned_ = !invite_.key;
    invite_.key = known.invite.key;
    if (invite_.password.empty()) invite_.password = known.invite.password;
  }
}

void ServerConnection::start_session(Instant now) {
  SessionServices services{.send = [this](ByteView datagram) { outward_.send({}, datagram, now_); },
                           .entropy = services_.entropy,
                           .relayed = [this] { return link_->relayed(); }};
  // A map from the game's own server is already on this machine, and would only push others out of the cache.
  if (server_ == nullptr) {
    services.load_bundle = services_.load_bundle;
    services.store_bundle = services_.store_bundle;
  }
  session_.emplace(SessionSettings{.name = plan_.name,
                                   .identity = storage_.load_identity(),
                                   .identity_is_exposed = link_->exposes_identity(),
                                   .password = invite_.password,
                                   .server_key = invite_.key,
                                   .token = invite_.key ? tokens_->find(*invite_.key) : std::nullopt,
                                   .admin_token = server_ != nullptr ? server_->admin_token() : "",
                                   .spectator = plan_.spectator},
                   std::move(services), now);
}

void ServerConnection::send_due(Instant now) {
  outward_.deliver(now, [this](const Route&, ByteView datagram) { link_->send(datagram, now_); });
}

void ServerConnection::exchange(const Input& input, Instant now) {
  link_->receive(now, [this](ByteView datagram, Instant arrival) { inward_.send({}, datagram, arrival); });
  inward_.deliver(now, [&](const Route&, ByteView datagram, Instant arrival) { session_->receive(datagram, arrival); });
  session_->update(input, now);
  send_due(now);
}

void ServerConnection::update_between_frames(const Input& input, Instant now) {
  session_->update_between_frames(input, now_ = now);
  send_due(now);
}

void ServerConnection::remember() {
  joined_ = true;
  if (server_ != nullptr) return;
  invite_.key = session_->server_key();
  storage_.remember_server({invite_, session_->hud_state().server_name});
  tokens_->store({*invite_.key, *session_->token()});
}

void ServerConnection::update(const Input& input, Instant now) {
  if (error_) return;
  now_ = now;
  try {
    if (!link_) open_link();
    if (link_->ready() && !session_) start_session(now);
  } catch (const Error& error) {
    error_ = {.heading = joined_                                       ? "The game has ended"
                         : std::holds_alternative<Launch>(plan_.where) ? "Could not start"
                                                                       : "Could not reach the server",
              .text = error.what(),
              .remedy = ConnectionError::Remedy::retry};
    return;
  }
  if (!session_) return;
  exchange(input, now);
  if (!joined_ && session_->token() && session_->stage() > Stage::joining && session_->stage() != Stage::ended)
    remember();
  if (session_->stage() == Stage::ended) error_ = error_of(session_->ending());
}

ConnectionError ServerConnection::error_of(const Ending& ending) const {
  using enum ConnectionError::Remedy;
  if (ending.cause == Ending::Cause::key_changed) {
    return {.heading = key_was_pinned_ ? "This server's key has changed" : "This is not the invite's server",
            .text = fmt::format("The server at {} shows another key than {}. Its host may have set it up anew, or "
                                "someone may be posing as it. Your name and password have not been sent.\n"
                                "Ask the host for a new invite, or whether the key shown is theirs.",
                                place_of(invite_), key_was_pinned_ ? "at your last visit" : "the one in the invite"),
            .remedy = trust_key,
            .expected_key = key_to_text(invite_.key.value_or(Key{})),
            .shown_key = key_to_text(session_->server_key().value_or(Key{}))};
  }
  if (ending.reason == DisconnectReason::wrong_password) {
    if (!invite_.password.empty()) return {"Wrong password", ending.text, password};
    return {"Password needed", "This game has a password. Ask its host for it, or for the invite, which carries it.",
            password};
  }
  const bool hopeless = ending.cause == Ending::Cause::wrong_version || ending.reason == DisconnectReason::banned;
  const std::string heading = joined_              ? "Disconnected"
                              : server_ != nullptr ? "Could not start"
                                                   : "Could not join " + place_of(invite_);
  return {heading, ending.text, hopeless ? none : retry};
}

ConnectionPlan ServerConnection::remedied() const {
  ConnectionPlan plan = plan_;
  if (auto* invite = std::get_if<Invite>(&plan.where)) {
    if (error_->remedy == ConnectionError::Remedy::password) invite->password = error_->password;
    if (error_->remedy == ConnectionError::Remedy::trust_key) invite->key = session_->server_key();
  } else if (joined_) {
    // The new campaign has begun, so it goes on.
    std::get<Launch>(plan.where).new_campaign = false;
  }
  return plan;
}

ConnectionPlan ServerConnection::plan_for_guest(std::string name) const {
  ConnectionPlan plan{.where = plan_.where, .name = std::move(name), .faults = plan_.faults, .launched = server_};
  if (server_ == nullptr) plan.where = invite_;
  return plan;
}

WaitStatus ServerConnection::waiting() const {
  if (session_ && session_->stage() == Stage::downloading) {
    return {"Getting the map", std::string(Phrase::title(session_->hud_state().map_name)), session_->progress()};
  }
  if (const auto* launch = std::get_if<Launch>(&plan_.where))
    return {"Starting", std::string(facts_of(launch->mode).title)};
  const std::string_view step = !session_                                ? "Looking up"
                                : session_->stage() == Stage::connecting ? "Calling"
                                                                         : "Joining";
  return {"Connecting", fmt::format("{} {}…", step, place_of(invite_))};
}

}  // namespace gridfire
