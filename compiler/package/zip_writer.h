#pragma once

#include <filesystem>

#include "compiler/source/pack_files.h"

namespace shaderpack {

/// Writes a zip whose bytes depend only on the files' names and contents. The old file stays until
/// the new one is complete. Throws `Failure`.
void write_zip(const PackFiles& files, const std::filesystem::path& destination);

}  // namespace shaderpack
