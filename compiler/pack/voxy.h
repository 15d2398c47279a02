#pragma once

#include <map>
#include <optional>

#include "compiler/pack/programs.h"

/// The programs of the Voxy mod. It pastes a pack's code into shaders of its own after Iris's
/// preprocessor, so none of Iris's patching applies. Here voxy.json is their vertex stage, since it
/// holds that stage's code and declares what both stages read.
namespace shaderpack {

/// The files of a dimension's folder that Voxy has Iris read; none without a voxy.json.
std::vector<std::string> voxy_files(const PackFiles& files, std::string_view folder);

std::vector<Program> voxy_programs(const Pack& pack, std::string_view folder);

/// How Voxy draws its terrain.
const Draw& voxy_draw(bool is_translucent);

/// What voxy.json says. Code is given as ranges of its tokens.
struct VoxyJson {
    struct Code {
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
    };

    std::vector<Symbol> uniforms;
    /// GLSL for its samplers and storage buffers.
    std::string resources;
    std::vector<int> opaque_targets;
    std::vector<int> translucent_targets;
    /// For translucent terrain, by output, or -1 for all: four factors, or none for no blending.
    std::map<int, std::optional<std::array<std::uint32_t, 4>>> blends;
    bool keeps_depth_apart = false;  ///< `excludeLodsFromVanillaDepth`.
    std::optional<Code> taa_offset;  ///< A function's body.
    std::optional<Code> opaque;
    std::optional<Code> translucent;
};

/// The same text with each `"` a token of its own, and what is between them cut into tokens.
Preprocessed open_strings(Preprocessed json);

/// Takes the result of `open_strings`. Empty after reporting why Voxy refuses it, and for an empty
/// file, which turns Voxy's support off.
std::optional<VoxyJson> read_voxy_json(const Preprocessed& json, const SourceMap& sources,
                                       Diagnostics& diagnostics);

}  // namespace shaderpack
