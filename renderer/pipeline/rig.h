#pragma once

#include "renderer/gl/context.h"
#include "renderer/gl/framebuffer.h"
#include "renderer/gl/quads.h"
#include "renderer/pipeline/buffers.h"
#include "renderer/pipeline/observer.h"
#include "renderer/pipeline/scenery.h"
#include "renderer/pipeline/uniforms.h"
#include "renderer/scene/atmosphere.h"

namespace shaderpack {

/// What comes with a draw of geometry.
struct Inputs {
    const Material* material = nullptr;
    bool has_light = true;       ///< Otherwise `lightmap` is white.
    std::string_view asked_for;  ///< As in `PassRun`.
};

/// Draws or dispatches with a program that is current. It may be called more than once.
using Commands = std::function<void(const GlProgram&)>;

/// The state that all passes share, from one frame to the next.
struct Rig {
    /// Makes `program` current, with its uniforms, samplers and images as Iris would set them and
    /// nothing else bound, and runs `commands` under the observers. `targets` is what they draw to,
    /// and `flips` what is flipped afterwards.
    void run(const LinkedProgram& program, const Inputs& inputs,
             const std::vector<const Texture*>& targets, const Commands& commands,
             std::span<const TextureId> flips = {});

    /// What a program would now read. Null for nothing.
    const Texture* texture(TextureId id, const Inputs& inputs = {});

    /// Sets the uniforms that describe fog.
    void set_fog(const Fog& fog, bool enabled);

    /// Says it once for each pass.
    void warn(Rule rule, const LinkedProgram& program, const Message& message,
              std::string help = {});
    /// Warns of the GL errors since the last call.
    void report_errors(const std::string& where, const Place& place = {});

    /// A boolean key of shaders.properties.
    bool flag(std::string_view key, bool otherwise) const {
        return plan.configuration.properties.flag(key).value_or(otherwise);
    }

    GlContext& context;
    PackPrograms& programs;
    const FramePlan& plan;
    Scenery& scenery;
    ivec2 screen_size;
    Diagnostics& diagnostics;
    Buffers buffers;
    Texture center_depth{"centerDepthSmooth", texture_format("R32F"), {1, 1}};
    Uniforms uniforms;
    QuadDrawer quads;
    Framebuffers framebuffers;
    Observers observers;
};

}  // namespace shaderpack
