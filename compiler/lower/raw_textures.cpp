#include "compiler/lower/rewrites.h"
#include "compiler/source/text.h"

namespace shaderpack::rewrites {
namespace {

bool samples_shape(Symbol type, TextureShape shape) {
    constexpr std::string_view samplers[] = {"sampler1D", "sampler2D", "sampler3D",
                                             "sampler2DRect"};
    return type.text().ends_with(samplers[static_cast<std::size_t>(shape)]);
}

}  // namespace

void raw_textures(Editor& editor) {
    const std::string_view stage = texture_stage(editor.context.program.pass);
    for (const CustomTexture& texture : editor.context.configuration.properties.textures) {
        if (texture.lowered_name.empty() || texture.stage != stage) continue;
        const Symbol name = Symbol::intern(texture.sampler);
        const GlobalVariable sampler = editor.find_global(name);
        if (sampler && samples_shape(sampler.type(), texture.raw->shape)) {
            editor.substitute({{name, texture.lowered_name, Substitution::Where::Everywhere}});
        }
    }
}

}  // namespace shaderpack::rewrites
