#pragma once

#include "compiler/source/embedded.h"

namespace shaderpack {

/// Everything in cli/starter/files, each named by its path from there.
std::span<const EmbeddedFile> starter_files();

}  // namespace shaderpack
