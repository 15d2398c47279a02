#pragma once

#include <filesystem>
#include <string>

namespace shaderpack {

/// `named`, which must exist, or else `shaderpacks` in the game's usual folder. Throws `Failure`.
std::filesystem::path shaderpacks_folder(const std::string& named);

/// Writes the bytes of a zip to `destination`, and records its checksum in a dotfile beside it.
/// Throws `Failure` rather than replace a file that the record does not vouch for.
void install_zip(std::string_view zip, const std::filesystem::path& destination);

}  // namespace shaderpack
