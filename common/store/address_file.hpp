#pragma once

// A program notes where it listens, for a health check that is not told. Both functions throw `Error`.

#include <filesystem>
#include <string>
#include <string_view>

namespace gridfire {

/// `program` is "server" or "hub", for the message if there is no file.
std::string read_address_file(const std::filesystem::path& path, std::string_view program);
void write_address_file(const std::filesystem::path& path, const std::string& address);

}  // namespace gridfire
