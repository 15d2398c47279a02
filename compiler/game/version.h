#pragma once

#include <string>
#include <string_view>

namespace shaderpack {

/// A version of the game or of a loader, in the form that packs compare: 1.21.1 is 12101.
using Version = int;

/// Reads "1.21" or "1.21.1". Throws `Failure`.
Version parse_version(std::string_view text);
std::string version_text(Version version);

}  // namespace shaderpack
