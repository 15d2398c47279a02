#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "compiler/pack/pack.h"

namespace shaderpack {

/// The `shaderpack-ignore` comments of a pack's GLSL, properties and language files.
class Suppressions {
public:
    /// A comment that names no rule, or an unknown one, goes to `diagnostics`.
    Suppressions(const Pack& pack, Diagnostics& diagnostics);

    bool covers(const Diagnostic& diagnostic) const;

private:
    struct Comment {
        Rule rule;
        std::uint32_t first_line;
        std::uint32_t last_line;
    };

    void read(const SourceFile& file, bool is_glsl, Diagnostics& diagnostics);

    std::map<std::string, std::vector<Comment>, std::less<>> by_file_;
};

}  // namespace shaderpack
