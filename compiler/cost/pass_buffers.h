#pragma once

#include "compiler/cost/frame_cost.h"

namespace shaderpack {

/// Whether it draws its geometry between the deferred and the composite passes.
bool is_drawn_late(const Program& program);

/// Orders buffers' names so that colortex2 comes before colortex10.
bool comes_before(const std::string& a, const std::string& b);

/// Fills in what a pass reads and writes, following the names that Iris binds in it. Its samplers
/// must be known. `earlier` are the passes that run before it.
void find_buffers(PassCost& pass, const BatchProgram& program, std::span<const PassCost> earlier);

/// Iris makes one once a pass outside the shadow pass asks for it, unless the pack decides.
bool has_shadow_map(std::span<const PassCost> passes, const ShaderProperties& properties);

}  // namespace shaderpack
