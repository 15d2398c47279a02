#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/lower/editor.h"

namespace shaderpack {

/// What the fixed-function names stand for in one family of programs. An empty expression leaves
/// its name alone, for the compiler to refuse.
struct FixedFunction {
    std::string_view vertex;
    std::string_view color;
    std::string_view normal;
    std::string_view texture_coordinate;
    std::string_view light_coordinate;  ///< gl_MultiTexCoord1 and 2.
    bool has_mid_coordinate = false;    ///< gl_MultiTexCoord3 is `mc_midTexCoord`.

    std::string_view model_view;
    std::string_view projection;
    std::string_view model_view_inverse;
    std::string_view projection_inverse;
    std::string_view normal_matrix;
    std::vector<std::string_view> texture_matrices;
};

/// Replaces the names, together with any `more`, and defines `ftransform` if the stage uses it.
void replace_fixed_function(Editor& editor, const FixedFunction& names,
                            std::vector<Substitution> more = {});

inline constexpr std::string_view unused_coordinate = "vec4(0.0, 0.0, 0.0, 1.0)";

/// The matrices of the terrain and Distant Horizons programs, with their declarations added.
FixedFunction with_terrain_matrices(Editor& editor);

}  // namespace shaderpack
