#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace shaderpack {

/// The bytes of a file. Throws `Failure`, like everything here.
std::string read_file(const std::filesystem::path& path);

/// As `read_file`, for a text file, which has a size limit.
std::string read_text_file(const std::filesystem::path& path);

/// Whether `folder` holds `path` in the same letter case, which Windows by itself would not ask.
bool exists_as_spelt(std::filesystem::path folder, const std::filesystem::path& path);

/// Writes a whole file or leaves the old one untouched. Creates missing folders.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace shaderpack
