#pragma once

#include <cstdint>
#include <string>

#include "compiler/pack/program_table.h"
#include "compiler/spirv/interface.h"

namespace shaderpack {

enum class Language : std::uint8_t { Spirv, Msl, Hlsl };

struct Translation {
    std::string text;
    std::string complaint;  ///< Why there is no text.
};

/// A linked module as the contents of a file in `language`. `program` is what linking returned.
Translation translate(const Words& module, Stage stage, const Interface& program,
                      Language language);

}  // namespace shaderpack
