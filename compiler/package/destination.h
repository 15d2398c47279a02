#pragma once

#include <filesystem>
#include <string>

#include "compiler/pack/pack.h"

namespace shaderpack {

/// Whether writing `file` would replace `place` or add to it, through any links. Neither need
/// exist.
bool is_at_or_below(const std::filesystem::path& file, const std::filesystem::path& place);

/// `requested`, or by default dist/<name>-<version>[-<variant>].zip. Throws `Failure` for a place
/// where the zip would replace or become part of its own sources.
std::filesystem::path zip_destination(const Pack& pack, const std::string& requested,
                                      const std::string& variant = {});

}  // namespace shaderpack
