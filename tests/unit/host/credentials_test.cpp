#include "server/host/access/credentials.hpp"

#include <gtest/gtest.h>

namespace gridfire {
namespace {

const std::string random_token = "Zq3vX-8kLmA0_pR7tYw2bNc5dHf9gJs4uVe1iKo6xQz";

TEST(TheAdminToken, IsRecognisedInAnyLetterCaseAndWithOneTypingErrorAnywhere) {
  const Credentials credentials("", random_token, {});
  EXPECT_TRUE(credentials.reveals_token("LOGIN " + folded(random_token) + "!"));
  for (std::size_t at = 0; at < random_token.size(); ++at) {
    EXPECT_TRUE(credentials.reveals_token(std::string(random_token).erase(at, 1))) << at;
    EXPECT_TRUE(credentials.reveals_token(std::string(random_token).insert(at, " "))) << at;
  }
  EXPECT_FALSE(credentials.reveals_token(random_token.substr(0, 15)));
  EXPECT_FALSE(Credentials("", "", {}).reveals_token("anything"));
}

TEST(AProofOfTheToken, HoldsForOneHandshakeAndNotAfterTooManyGuessesFromItsOrigin) {
  Credentials credentials("", random_token, {});
  const HandshakeHash handshake{1};
  const Proof proof = prove(token_key(random_token), handshake);
  const Origin guesser(Address::v4({192, 0, 2, 7}));
  const Instant now{1h};
  for (int guess = 0; guess < 5; ++guess) EXPECT_FALSE(credentials.proves_admin(proof, {2}, guesser, now));
  EXPECT_FALSE(credentials.proves_admin(proof, handshake, guesser, now));
  EXPECT_TRUE(credentials.proves_admin(proof, handshake, Origin(Address::v4({192, 0, 2, 8})), now));
  EXPECT_TRUE(credentials.proves_admin(proof, handshake, guesser, now + 10s));
}

}  // namespace
}  // namespace gridfire
