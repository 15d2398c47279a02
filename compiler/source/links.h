#pragma once

#include <filesystem>

/// MinGW's standard library does not see symbolic links or junctions.
namespace shaderpack {

bool may_be_link(const std::filesystem::directory_entry& entry);

/// As `std::filesystem::canonical`. The path must exist.
std::filesystem::path real_path(const std::filesystem::path& path);

}  // namespace shaderpack
