#pragma once

#include <gmock/gmock.h>

#include <memory>

#include "tests/support/process.hpp"

namespace gridfire {

using Words = std::vector<std::string>;

Words joined(Words first, const Words& second);

/// What stands in `text` after the first `before`, up to the next of `ends`. Empty if `before` is not there.
std::string text_after(const std::string& text, std::string_view before, std::string_view ends);

/// A value of a flat JSON object, as it is written there.
std::string json_value(const std::string& json, const std::string& key);

inline testing::Matcher<Finished> fails_saying(const std::string& words) {
  return testing::AllOf(testing::Field("exit_code", &Finished::exit_code, 1),
                        testing::Field("errors", &Finished::errors, testing::HasSubstr(words)));
}

/// A real gridfire-server on a free port of loopback. It is ready when the constructor returns.
class LiveServer : public TestProcess {
 public:
  /// `launcher` stands before the program, for a shell that sets the scene.
  explicit LiveServer(const ScratchFolder& data, const Words& flags = {}, const Words& environment = {},
                      const Words& launcher = {});

  [[nodiscard]] const std::string& address() const { return address_; }
  [[nodiscard]] std::string status(const std::string& key) const;
  [[nodiscard]] bool comes_to(const std::string& key, const std::string& value) const;
  [[nodiscard]] Finished admin(const Words& command) const;

  /// The command for players who stay for `seconds`.
  [[nodiscard]] Words swarm(int count, const std::string& seconds, const Words& flags = {}) const;
  /// Players who have joined, and stay until they are signalled.
  [[nodiscard]] std::unique_ptr<TestProcess> guests(int count, const Words& flags = {}) const;

 private:
  std::string data_;
  std::string address_;
};

}  // namespace gridfire
