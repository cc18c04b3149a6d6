#include "client/app/server_connection.hpp"

#include "common/core/error.hpp"
#include "common/io/system.hpp"

namespace gridfire {

ServerConnection::ServerConnection(ConnectionPlan plan, const Storage& storage, Warn warn)
    : plan_(std::move(plan)),
      storage_(storage),
      warn_(std::move(warn)),
      cache_(cache_folder() / "maps"),
      outward_(now().time_since_epoch().count(), plan_.faults),
      inward_(now().time_since_epoch().count() / 3, plan_.faults) {}

ServerConnection::~ServerConnection() {
  if (!session_) return;
  session_->leave(now_);
  send_due(Instant::max());
}

void ServerConnection::start() {
  if (const auto* launch = std::get_if<Launch>(&plan_.where)) {
    server_.emplace(plan_.server_program, *launch, plan_.name);
    return;
  }
  invite_ = std::get<Invite>(plan_.where);
  for (const KnownServer& known : storage_.load_servers()) {
    // A key in an invite outranks the pin. What was stored for one key is never used with another.
    if (folded(known.invite.address()) != folded(invite_.address())) continue;
    if (invite_.key && invite_.key != known.invite.key) continue;
    key_was_pinned_ = !invite_.key;
    invite_.key = known.invite.key;
    if (invite_.password.empty()) invite_.password = known.invite.password;
  }
  tokens_ = storage_.claim_tokens(plan_.name);
  lookup_.emplace(invite_);
}

void ServerConnection::find_server() {
  if (!server_ && !lookup_) start();
  if (!server_) return;
  server_->update(warn_);
  if (lookup_ || !server_->local_invite()) return;
  invite_ = *server_->local_invite();
  lookup_.emplace(invite_);
}

void ServerConnection::dial(std::vector<Address> addresses, Instant now) {
  addresses_ = std::move(addresses);
  const bool alone = server_ && server_->facts().alone;
  socket_.emplace(SocketSettings{.bind = alone ? Address::loopback() : Address{}});
  session_.emplace(
      SessionSettings{.name = plan_.name,
                      .password = invite_.password,
                      .server_key = invite_.key,
                      .token = tokens_ && invite_.key ? tokens_->find(*invite_.key) : std::nullopt,
                      .admin_token = server_ ? server_->admin_token() : "",
                      .spectator = plan_.spectator},
      SessionServices{.send = [this](ByteView datagram) { outward_.send({}, datagram, now_); },
                      .entropy = system_entropy,
                      .load_bundle = [this](const Digest& hash) { return cache_.load(hash); },
                      .store_bundle = [this](const Digest& hash, ByteView bundle) { cache_.store(hash, bundle); }},
      now);
}

void ServerConnection::send_due(Instant now) {
  outward_.deliver(now, [&](const Route&, ByteView datagram) {
    for (const Address& address : addresses_) socket_->send({address}, datagram);
  });
}

void ServerConnection::exchange(const Input& input, Instant now) {
  socket_->drain([&](const Route& route, ByteView datagram, Instant arrival) {
    if (std::ranges::count(addresses_, route.remote) == 0) return;
    addresses_.assign(1, route.remote);
    inward_.send(route, datagram, std::min(arrival, now));
  });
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
  if (server_) return;
  invite_.key = session_->server_key();
  storage_.remember_server({invite_, session_->hud_state().server_name});
  tokens_->store({*invite_.key, *session_->token()});
}

void ServerConnection::update(const Input& input, Instant now) {
  if (error_) return;
  now_ = now;
  try {
    find_server();
    if (auto addresses = lookup_ ? lookup_->take() : std::nullopt) dial(std::move(*addresses), now);
  } catch (const Error& error) {
    error_ = {.heading = joined_                                       ? "The game has ended"
                         : std::holds_alternative<Launch>(plan_.where) ? "Could not start"
                                                                       : "Could not find the server",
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
                                invite_.address(), key_was_pinned_ ? "at your last visit" : "the one in the invite"),
            .remedy = trust_key,
            .expected_key = key_to_text(invite_.key.value_or(Key{})),
            .shown_key = key_to_text(session_->server_key().value_or(Key{}))};
  }
  if (ending.reason == DisconnectReason::wrong_password && !server_) {
    if (!invite_.password.empty()) return {"Wrong password", ending.text, password};
    return {"Password needed", "This game has a password. Ask its host for it, or for the invite, which carries it.",
            password};
  }
  const bool hopeless = ending.cause == Ending::Cause::wrong_version || ending.reason == DisconnectReason::banned;
  return {joined_ ? "Disconnected" : fmt::format("Could not join {}", invite_.address()), ending.text,
          hopeless ? none : retry};
}

ConnectionPlan ServerConnection::remedied() const {
  ConnectionPlan plan = plan_;
  if (auto* invite = std::get_if<Invite>(&plan.where)) {
    if (error_->remedy == ConnectionError::Remedy::password) invite->password = error_->password;
    if (error_->remedy == ConnectionError::Remedy::trust_key) invite->key = session_->server_key();
  } else if (auto& launch = std::get<Launch>(plan.where);
             joined_ && launch.mode == ModeKind::campaign && !launch.watch) {
    launch.resume = campaign_is_saved();
  }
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
  return {"Connecting", fmt::format("{} {}…", step, invite_.address())};
}

}  // namespace gridfire
