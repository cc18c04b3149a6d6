// This file keeps what is known of servers: their keys and passwords, and the tokens that they gave.

#include "client/local/file_storage.hpp"

#include <fmt/ranges.h>

#include <charconv>

#include "client/local/stored_entries.hpp"
#include "common/core/error.hpp"
#include "common/core/random.hpp"
#include "common/hub/hub_names.hpp"

namespace gridfire {
namespace {

constexpr StoredFormat servers_format;
constexpr StoredFormat tokens_format;
constexpr std::size_t most_stored_tokens = 32;
constexpr int most_clients_of_one_name = 64;

std::string text_in(const toml::node& row, std::string_view key) { return row.at_path(key).value_or(std::string()); }

PublicKey stored_key(const toml::node& row) {
  if (const auto key = key_from_text(text_in(row, "key"))) return *key;
  throw Error("has an entry without a valid key");
}

/// Reads every row that can be read, and then throws for one that could not.
void read_rows(const toml::node& list, const std::function<void(const toml::node&)>& read_row) {
  std::string fault;
  for (const toml::node& row : stored_list(list)) {
    try {
      read_row(row);
    } catch (const Error& error) {
      fault = error.what();
    }
  }
  if (!fault.empty()) throw Error("{}", fault);
}

void write_servers(const std::filesystem::path& path, const std::vector<KnownServer>& servers, const Warn& warn) {
  toml::array rows;
  for (const auto& [invite, name] : servers) {
    toml::table row{{"address", invite.address()}, {"key", key_to_text(*invite.key)}, {"name", name}};
    if (!invite.password.empty()) row.insert("password", invite.password);
    if (!invite.code.empty()) row.insert("code", invite.code);
    if (!invite.code.empty() && !invite.page.empty()) row.insert("page", invite.page);
    rows.push_back(std::move(row));
  }
  save_entries(path, servers_format, toml::table{{"server", std::move(rows)}}, warn);
}

ReturnToken stored_token(const std::string& hex) {
  ReturnToken token{};
  if (hex.size() != 2 * token.size() || hex.find_first_not_of("0123456789abcdef") != std::string::npos) {
    throw Error("has an entry without a valid token");
  }
  for (std::size_t i = 0; i < token.size(); ++i) std::from_chars(&hex[2 * i], &hex[2 * i] + 2, token[i], 16);
  return token;
}

/// Holds the first of a name's token files that is not locked.
class TokenFile final : public TokenStore {
 public:
  TokenFile(const std::filesystem::path& folder, std::string_view name, Warn warn) : warn_(std::move(warn)) {
    // A name may hold anything, so the file is named by its hash.
    std::uint64_t hash = 0;
    for (const unsigned char byte : name) hash = scramble(hash + byte + 1);
    try {
      for (int number = 1; number <= most_clients_of_one_name && !lock_; ++number) {
        path_ = folder / fmt::format("{:016x}-{}.toml", hash, number);
        lock_ = FileLock::try_lock(std::filesystem::path(path_).replace_extension("lock"));
      }
    } catch (const Error& error) {
      warn_(fmt::format("After a restart you will be a new player: {}", error.what()));
    }
    const auto read = [&](std::string_view key, const toml::node& list) {
      if (key != "server") return false;
      read_rows(list, [&](const toml::node& row) {
        tokens_.push_back({stored_key(row), stored_token(text_in(row, "token"))});
      });
      return true;
    };
    if (lock_ && load_entries(path_, tokens_format, read, warn_) == EntriesRead::unreadable) lock_.reset();
  }

  [[nodiscard]] std::optional<ReturnToken> find(const PublicKey& server_key) const override {
    const auto found = std::ranges::find(tokens_, server_key, &StoredToken::server_key);
    return found == tokens_.end() ? std::nullopt : std::optional(found->token);
  }

  void store(const StoredToken& token) override {
    if (!lock_) return;
    std::erase_if(tokens_, [&](const StoredToken& old) { return old.server_key == token.server_key; });
    tokens_.insert(tokens_.begin(), token);
    if (tokens_.size() > most_stored_tokens) tokens_.resize(most_stored_tokens);
    toml::array rows;
    for (const auto& [key, bytes] : tokens_) {
      rows.push_back(toml::table{{"key", key_to_text(key)}, {"token", fmt::format("{:02x}", fmt::join(bytes, ""))}});
    }
    save_entries(path_, tokens_format, toml::table{{"server", std::move(rows)}}, warn_);
  }

 private:
  Warn warn_;
  std::optional<FileLock> lock_;
  std::filesystem::path path_;
  std::vector<StoredToken> tokens_;
};

/// Gives nothing if the file cannot be read.
std::optional<std::vector<KnownServer>> read_servers(const std::filesystem::path& path, const Warn& warn) {
  std::vector<KnownServer> servers;
  const auto read = [&](std::string_view key, const toml::node& list) {
    if (key != "server") return false;
    read_rows(list, [&](const toml::node& row) {
      Invite invite = Invite::parse(text_in(row, "address"));
      invite.key = stored_key(row);
      invite.password = text_in(row, "password");
      invite.code = clean_text(text_in(row, "code"), max_code_size);
      invite.page = clean_text(text_in(row, "page"), max_hub_text);
      servers.push_back({invite, clean_text(text_in(row, "name"), 64)});
    });
    return true;
  };
  const EntriesRead outcome = load_entries(path, servers_format, read, warn);
  if (outcome == EntriesRead::unreadable) return std::nullopt;
  if (outcome == EntriesRead::set_aside) write_servers(path, servers, warn);
  return servers;
}

}  // namespace

std::vector<KnownServer> FileStorage::load_servers() const {
  return read_servers(data_ / "servers.toml", warn_).value_or(std::vector<KnownServer>());
}

void FileStorage::remember_server(const KnownServer& server) const {
  // The file is read afresh, as another client may have joined something since.
  auto stored = read_servers(data_ / "servers.toml", warn_);
  if (!stored) return;
  std::vector<KnownServer>& servers = *stored;
  std::erase_if(servers, [&](const KnownServer& known) { return same_place(known.invite, server.invite); });
  servers.insert(servers.begin(), server);
  if (servers.size() > most_servers) servers.resize(most_servers);
  write_servers(data_ / "servers.toml", servers, warn_);
}

std::unique_ptr<TokenStore> FileStorage::claim_tokens(std::string_view name) const {
  return std::make_unique<TokenFile>(data_ / "tokens", name, warn_);
}

}  // namespace gridfire
