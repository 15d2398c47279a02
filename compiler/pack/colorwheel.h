#pragma once

#include <optional>
#include <string_view>

#include "compiler/pack/program_table.h"

/// The programs that the Colorwheel mod adds to those of Iris.
namespace shaderpack {

/// Empty if Colorwheel would not load a file of this name for this stage.
std::optional<ProgramName> parse_colorwheel_name(std::string_view name, Stage stage);

inline constexpr Patch colorwheel_patch = {
    Patch::Family::Vanilla,
    Patch::Color | Patch::Texture | Patch::Light | Patch::Normal | Patch::Colorwheel};

/// How it draws a machine, in the shadow pass or out of it.
const Draw& colorwheel_draw(bool from_light, bool is_translucent);

}  // namespace shaderpack
