#pragma once

// The subcommands that work on a data folder. Each prints to standard output, and throws `Error` if it fails.

#include <filesystem>
#include <string_view>

namespace gridfire {

void list_saves(const std::filesystem::path& folder, bool as_json);
void use_save(const std::filesystem::path& folder, std::string_view id);
/// `count` is as it was written, or empty.
void list_results(const std::filesystem::path& folder, std::string_view count, bool as_json);
void back_up_folder(const std::filesystem::path& folder, std::string_view file);
void restore_folder(const std::filesystem::path& folder, std::string_view file);

}  // namespace gridfire
