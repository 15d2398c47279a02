#pragma once

#include <filesystem>

#include "compiler/source/pack_files.h"

namespace shaderpack {

/// Writes a zip whose bytes depend only on the files' names and contents, and returns those bytes.
/// The old file stays until the new one is complete, and `inspect`, which is given its place, has
/// not thrown. Throws `Failure`.
std::string write_zip(const PackFiles& files, const std::filesystem::path& destination,
                      const std::function<void(const std::filesystem::path&)>& inspect = {});

}  // namespace shaderpack
