#include "client/identity/identity_file.hpp"

#include "common/core/text.hpp"
#include "common/io/system.hpp"
#include "common/net/fields.hpp"
#include "common/store/stored_file.hpp"

namespace gridfire {
namespace {

constexpr StoredFormat identity_format{.max_bytes = IdentityFile::max_bytes};
constexpr std::string_view stranger_again = "You have a new identity, which servers do not know yet.";

/// Nearly any 43 letters are a key, so without this a damaged one would pass for another player's.
std::string check_of(const Key& secret) { return key_to_text(token_key(key_to_text(secret))).substr(0, 8); }

Key secret_in(const toml::table& table) {
  const std::optional<Key> secret = key_from_text(table["secret"].value_or(""));
  if (!secret) throw Error("it has no secret");
  if (table["check"].value_or("") != check_of(*secret)) throw Error("its secret does not match its check");
  return *secret;
}

/// Nobody writes this file by hand, so a parser's advice would only confuse.
toml::table table_in(ByteView text) {
  try {
    return parse_toml(text_of(text), "the file");
  } catch (const Error&) {
    throw Error("it is another kind of file, or is damaged");
  }
}

Bytes text_for(const Key& secret) {
  const std::string text = fmt::format(
      "# A Gridfire identity. Whoever has this file can play as you, with your roles.\n"
      "version = {}\nsecret = \"{}\"\ncheck = \"{}\"\n",
      identity_format.version(), key_to_text(secret), check_of(secret));
  return {text.begin(), text.end()};
}

}  // namespace

/// This empty file tells a lost identity from a first start.
std::filesystem::path IdentityFile::marker() const { return std::filesystem::path(path_).replace_extension("made"); }

void IdentityFile::store(const Key& secret) const {
  write_file_atomically(path_, text_for(secret), FileAccess::owner_only);
  if (!file_exists(marker())) write_file_atomically(marker(), {});
}

Key IdentityFile::load_or_make() const {
  try {
    if (const std::optional<toml::table> table = read_stored(path_, identity_format)) return secret_in(*table);
    if (file_exists(marker())) warn_(fmt::format("{} is missing. {}", path_.string(), stranger_again));
  } catch (const NewerFormat&) {
    throw;
  } catch (const UnreadableFile&) {
    throw;
  } catch (const Error& error) {
    warn_(fmt::format("{} is damaged ({}). It is kept as {}. {}", path_.string(), clean_text(error.what(), 300),
                      set_aside_damaged(path_).filename().string(), stranger_again));
  }
  const Key secret = random_bytes<sizeof(Key)>(system_entropy);
  store(secret);
  return secret;
}

Key IdentityFile::load() {
  if (unstored_) return *unstored_;
  try {
    Key secret{};
    make_private_folder(path_.parent_path());
    // Windows that start together take turns, so they end up with one identity.
    FolderLocks(path_.parent_path()).exclusively([&] { secret = load_or_make(); });
    return secret;
  } catch (const Error& error) {
    warn_(fmt::format("Your identity lasts only until you quit: {}", error.what()));
    return unstored_.emplace(random_bytes<sizeof(Key)>(system_entropy));
  }
}

Bytes IdentityFile::exported() { return text_for(load()); }

std::string IdentityFile::import(ByteView text) {
  const Key secret = blaming("That is not an exported identity", [&] {
    if (text.size() > max_bytes) throw Error("it is larger than {} bytes", max_bytes);
    const toml::table table = table_in(text);
    if (table["version"].value_or(1) > identity_format.version()) throw Error("it is from a later release of Gridfire");
    return secret_in(table);
  });
  std::optional<std::filesystem::path> kept;
  if (file_exists(path_)) {
    const Bytes old = read_file(path_, std::size_t{1} << 20);
    if (old != text_for(secret)) {
      kept = unused_name(path_.string() + ".replaced");
      write_file_atomically(*kept, old, FileAccess::owner_only);
    }
  }
  store(secret);
  unstored_.reset();
  return "The identity is imported, and counts from your next join." +
         (kept ? fmt::format(" The one before is kept as {}.", kept->filename().string()) : "");
}

}  // namespace gridfire
