#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shaderpack {

/// A version in the form that packs compare: 1.21.1 is 12101.
using Version = int;

/// Reads "1.21" or "1.21.1". Throws `Failure`.
Version parse_version(std::string_view text);
std::string version_text(Version version);

/// A loader on a GPU, as described by a file in profiles/targets.
struct Target {
    std::string name;
    std::string description;
    Version iris = 0;
    Version minecraft = 0;
    int gl = 0;  ///< 460 for OpenGL 4.6.
    std::string os;
    std::string vendor;
    std::string renderer;
    std::vector<std::string> extensions;  ///< Without `GL_`.
};

std::vector<std::string> target_names();

/// Throws `Failure` if there is no such target.
Target load_target(std::string_view name);

}  // namespace shaderpack
