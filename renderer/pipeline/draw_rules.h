#pragma once

#include "compiler/pack/program_table.h"
#include "renderer/gl/framebuffer.h"
#include "renderer/scene/batch.h"

namespace shaderpack {

/// How the game draws one kind of geometry.
struct DrawRule {
    enum Flag : std::uint8_t { Culls = 1, WritesDepth = 2, Fogged = 4, IsSky = 8 };

    Geometry geometry;
    std::string_view draw;         ///< The name of a `Draw`.
    std::string_view shadow_draw;  ///< Empty if it casts no shadow.
    int render_stage;
    int flags;
    Blend blend;
    /// The key of shaders.properties that can switch it off, in the main view and in the shadow
    /// pass.
    std::string_view switch_key;
    std::string_view shadow_switch_key;
};

const DrawRule& rule_for(Geometry geometry);

}  // namespace shaderpack
