#pragma once

#include <set>

#include "renderer/gl/framebuffer.h"
#include "renderer/gl/quads.h"
#include "renderer/pipeline/buffers.h"
#include "renderer/pipeline/monitor.h"
#include "renderer/pipeline/pack_resources.h"
#include "renderer/pipeline/uniforms.h"
#include "renderer/scene/atmosphere.h"

namespace shaderpack {

/// What a program is given besides the pack's buffers and textures.
struct Inputs {
    const Material* material = nullptr;  ///< For geometry.
    bool has_light = true;               ///< Otherwise `lightmap` is white.
    /// The colour buffers that earlier passes of this stage have flipped. A PNG over one has
    /// lapsed.
    std::set<int> flipped;
};

/// A pack loaded on the driver: the state that all passes of a render share.
struct Rig {
    Rig(GlContext& context, const Configuration& loaded, PackPrograms& pack_programs,
        GameTextures& textures, const RenderRequest& request, Diagnostics& diagnostics);

    /// Makes `program` current, with its uniforms, samplers and images as Iris would set them and
    /// nothing else bound. `targets` is what it will draw to. Returns those and its images.
    std::vector<const Texture*> use(const LinkedProgram& program, const Inputs& inputs,
                                    std::vector<const Texture*> targets);

    /// What a full-screen pass would now read under a name. Throws `Failure` for an unknown one.
    const Texture* buffer_named(const std::string& name);

    /// Sets the uniforms that describe fog.
    void set_fog(const Fog& fog, bool enabled);

    /// A boolean key of shaders.properties.
    bool flag(std::string_view key, bool otherwise) const {
        return configuration.properties.flag(key).value_or(otherwise);
    }
    /// The text of a key of shaders.properties; empty if it is absent.
    std::string_view setting(std::string_view key) const;

    const Configuration& configuration;
    PackPrograms& programs;
    ivec2 screen_size;
    Buffers buffers;
    MaterialTextures materials;
    PackResources resources;
    Texture center_depth;
    Uniforms uniforms;
    QuadDrawer quads;
    Monitor monitor;
};

}  // namespace shaderpack
