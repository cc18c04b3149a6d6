#include "tests/support/scratch_folder.hpp"

#include <fmt/core.h>

#include <fstream>
#include <random>
#include <sstream>

#ifdef _WIN32
// clang-format off
#include <windows.h>
#include <aclapi.h>
#include <sddl.h>
// clang-format on
#endif

namespace gridfire {

ScratchFolder::ScratchFolder() {
  const std::filesystem::path temporary = std::filesystem::canonical(std::filesystem::temp_directory_path());
  std::random_device random;
  while (root_.empty() || !std::filesystem::create_directory(root_))
    root_ = temporary / fmt::format("gridfire-test-{:08x}", random());
  std::filesystem::permissions(root_, std::filesystem::perms::owner_all);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

std::string ScratchFolder::write(std::string_view name, std::string_view text) const {
  std::filesystem::create_directories((root_ / name).parent_path());
  std::ofstream(root_ / name, std::ios::binary) << text;
  return path(name);
}

std::string ScratchFolder::read(std::string_view name) const {
  std::ostringstream text;
  text << std::ifstream(root_ / name, std::ios::binary).rdbuf();
  return text.str();
}

bool is_owner_only(const std::filesystem::path& file) {
#ifdef _WIN32
  PSECURITY_DESCRIPTOR descriptor = nullptr;
  GetNamedSecurityInfoW(file.c_str(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr, nullptr, nullptr, nullptr,
                        &descriptor);
  char* text = nullptr;
  ConvertSecurityDescriptorToStringSecurityDescriptorA(descriptor, SDDL_REVISION_1, DACL_SECURITY_INFORMATION, &text,
                                                       nullptr);
  const std::string rights = text != nullptr ? text : "";
  LocalFree(text);
  LocalFree(descriptor);
  // These stand for everyone, for all users and for all who have logged on.
  const auto grants = [&](const char* group) { return rights.find(group) != std::string::npos; };
  return !rights.empty() && !grants(";WD)") && !grants(";BU)") && !grants(";AU)");
#else
  return std::filesystem::status(file).permissions() == std::filesystem::perms(is_directory(file) ? 0700 : 0600);
#endif
}

}  // namespace gridfire
