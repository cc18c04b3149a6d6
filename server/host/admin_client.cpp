#include "server/host/admin_client.hpp"

#include "common/net/dial_failure.hpp"

namespace gridfire {
namespace {

/// The longest answer lists every ban.
constexpr std::size_t most_answer_lines = 20'000;
constexpr std::size_t most_answer_bytes = std::size_t{64} << 20;

DialerSettings with_version(DialerSettings dial) {
  dial.version = protocol_version;
  return dial;
}

}  // namespace

AdminClient::AdminClient(DialerSettings dial, std::string token, const std::vector<std::string>& words, Entropy entropy,
                         SendToServer send, Instant now, bool as_json)
    : dialer_(with_version(dial), std::move(entropy), std::move(send), now),
      token_(std::move(token)),
      request_{.words = pack_words(words), .json = as_json} {}

void AdminClient::receive(ByteView datagram, Instant now) {
  if (!dialer_.receive(datagram, now)) return;
  while (const std::optional<ByteView> bytes = result_ ? std::nullopt : dialer_.connection().next_message()) {
    const std::optional<ServerMessage> message = from_bytes<ServerMessage>(*bytes);
    const auto* reply = message ? std::get_if<AdminReply>(&*message) : nullptr;
    if (reply == nullptr) continue;
    if (!reply->text.empty()) lines_.emplace_back(reply->text.str());
    json_ += text_of(reply->json);
    if (lines_.size() > most_answer_lines || json_.size() > most_answer_bytes) {
      json_.clear();
      result_ = {false, {"The server's answer is longer than any command's. Check the address and the version."}};
    } else if (reply->last) {
      result_ = {reply->ok, std::move(lines_)};
    } else {
      continue;
    }
    dialer_.close(to_bytes(Disconnect{}), now);
  }
}

void AdminClient::update(Instant now) {
  if (result_) return;
  if (dialer_.state() == DialState::connected && !asked_) {
    Connection& connection = dialer_.connection();
    request_.proof = prove(token_key(token_), connection.handshake_hash());
    asked_ = connection.queue(to_bytes(request_));
  }
  dialer_.update(now);
  if (dialer_.state() > DialState::connected) json_.clear();
  if (dialer_.state() == DialState::closed_by_server) {
    result_ = {false, {explain(from_bytes<Disconnect>(dialer_.close_reason()).value_or(Disconnect{}))}};
  } else if (dialer_.state() > DialState::connected) {
    result_ = {false, {explain_failure(dialer_, protocol_version)}};
  }
}

}  // namespace gridfire
