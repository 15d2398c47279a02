#include "compiler/backend/missing_profile.h"

#include <algorithm>

#include "compiler/findings/edits.h"
#include "compiler/preprocess/origin.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

bool is_fixed_function(std::string_view name, Stage stage) {
    static const auto anywhere = split_words("varying gl_Fog gl_FogFragCoord");
    static const auto of_vertices = split_words(
        "attribute ftransform gl_Vertex gl_Normal gl_Color gl_MultiTexCoord0 gl_MultiTexCoord1");
    return contains(anywhere, name) || (name.starts_with("gl_") && has_text(name, "Matrix")) ||
           (stage == Stage::Vertex && contains(of_vertices, name)) ||
           (stage == Stage::Fragment && (name == "gl_FragColor" || name == "gl_FragData"));
}

/// In a stage with other old GLSL, the profile mends such a call along with the rest.
bool is_old_lookup_in_old_code(std::string_view name, const StageTree& tree) {
    return (name.starts_with("texture2D") || name.starts_with("texture3D") ||
            name.starts_with("shadow2D")) &&
           std::ranges::any_of(tree.source->tokens, [&](const Token& token) {
               return is_fixed_function(token.symbol.text(), tree.stage);
           });
}

/// The loader supplies these only to the core profile, so a stage that uses one means that profile.
bool uses_core_input(const StageTree& tree) {
    static const auto inputs = split_words(
        "vaPosition vaColor vaNormal vaUV0 vaUV1 vaUV2 modelViewMatrix projectionMatrix "
        "normalMatrix textureMatrix chunkOffset");
    // A shared file may declare them all, so one mention is not a use.
    return std::ranges::any_of(inputs, [&](std::string_view input) {
        return std::ranges::count(tree.source->tokens, Symbol::intern(input), &Token::symbol) > 1;
    });
}

}  // namespace

void blame_missing_profile(Diagnostic& diagnostic, const StageTree& tree, Symbol name,
                           const SourceMap& sources) {
    if (tree.profile == "compatibility"_sym || tree.version < 150 || !tree.version_location ||
        !(is_fixed_function(name.text(), tree.stage) ||
          is_old_lookup_in_old_code(name.text(), tree)))
        return;
    // `gbuffers_line` is compiled for the core profile whatever it asks for.
    if (tree.profile || has_text(tree.file->path(), "/gbuffers_line.") || uses_core_input(tree)) {
        diagnostic.cause = "old GLSL in core stages";
        return;
    }
    const Place version = place_of_directive(tree.version_location, sources);
    diagnostic.help = "this is old GLSL, which needs `compatibility` on the `#version` line";
    diagnostic.related = {{"with no profile here, the stage gets the core one", version}};
    diagnostic.cause = "stages that lack `compatibility`";
    const std::string_view line = version.line_text;
    const std::string_view code = trim(line.substr(0, line.find('/')));
    diagnostic.offer("add `compatibility`",
                     {insert_after(on_line_of(version, code), " compatibility")}, Safety::Safe);
}

}  // namespace shaderpack
