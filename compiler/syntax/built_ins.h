#pragma once

#include <span>
#include <string_view>

#include "compiler/preprocess/symbol.h"

/// Names that GLSL supplies, for wording and suggestions. Whether a stage has one is glslang's to
/// say.
namespace shaderpack {

/// Functions that share their forms and their explanation.
struct BuiltInFunction {
    std::string_view names;
    std::string_view forms;  ///< `built_in_forms` reads these.
    std::string_view meaning;
};

/// Null for any other name.
const BuiltInFunction* find_built_in_function(std::string_view name);

/// Those of every version of the core profile.
std::span<const std::string_view> built_in_functions();
bool is_built_in_function(Symbol name);

/// The ones that packs commonly use.
std::span<const std::string_view> built_in_variables();
std::span<const std::string_view> built_in_types();

}  // namespace shaderpack
