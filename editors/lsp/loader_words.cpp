#include "editors/lsp/loader_words.h"

#include <fmt/core.h>

#include "compiler/pack/directive_table.h"
#include "compiler/source/text.h"
#include "editors/lsp/glossary.h"
#include "validator/rules/glsl/loader_names.h"
#include "validator/rules/pack/property_table.h"

namespace shaderpack::lsp {
namespace {

using WordKind = LoaderWord::Kind;

LoaderWord uniform_word(const BuiltinUniform& uniform) {
    std::string note = fmt::format("{} The loader sets this `{}`", meaning_of(uniform.name),
                                   to_string(uniform.type));
    note += uniform.in_expressions ? "." : " for each draw, so custom uniforms cannot read it.";
    for (const Loader* loader : Loader::defaults()) {
        const auto arrival = loader->oldest().later_with(Supply::Uniform, uniform.name);
        if (arrival && arrival->version != 0) {
            note += fmt::format(" It needs {} {}.", loader->name, version_text(arrival->version));
        } else if (arrival) {
            note += fmt::format(" {} has it from Minecraft {}.", loader->name,
                                version_text(arrival->minecraft));
        }
        if (loader->adds(Supply::ExpressionValue, uniform.name)) {
            note += fmt::format(" In {} only custom uniforms can read it.", loader->name);
        } else if (loader->lacks(Supply::Uniform, uniform.name)) {
            note += fmt::format(" {} does not have it.", loader->name);
        }
    }
    return {WordKind::Uniform, std::string(uniform.name),
            fmt::format("uniform {} {};", to_string(uniform.type), uniform.name), note};
}

LoaderWord sampler_word(const BuiltinSampler& sampler) {
    constexpr std::pair<SamplerScope, const char*> scopes[] = {
        {SamplerScope::World, "programs that draw geometry"},
        {SamplerScope::Fullscreen, "full-screen passes"},
        {SamplerScope::ShadowComposite, "shadowcomp"},
        {SamplerScope::ShadowCompute, "shadow.csh"}};
    std::vector<std::string> bound_in;
    for (const auto& [scope, words] : scopes) {
        if (sampler.bound_in(scope)) bound_in.emplace_back(words);
    }
    const char* type = sampler.is_image                                   ? "image2D"
                       : sampler.texture == BuiltinTexture::ShadowCompare ? "sampler2DShadow"
                                                                          : "sampler2D";
    return {
        WordKind::Uniform, sampler.name, fmt::format("uniform {} {};", type, sampler.name),
        fmt::format("{} The loader binds it in {}.", meaning_of(sampler), list_in_words(bound_in))};
}

void add_directive_words(std::vector<LoaderWord>& words) {
    for (const auto& [symbol, current, type] : directive_names()) {
        const std::string_view written = symbol.text();
        std::string note = fmt::format("{} The loader reads this constant.", meaning_of(current));
        if (written != current) note += fmt::format(" It is an older name of `{}`.", current);
        words.push_back({WordKind::Directive, std::string(written),
                         fmt::format("const {} {}", type, written), note});
    }
    for (const char* name : {"RENDERTARGETS", "DRAWBUFFERS"})
        words.push_back({WordKind::Directive, name, "", std::string(meaning_of(name))});
    for (const TextureFormat& format : texture_formats()) {
        words.push_back(
            {WordKind::Format, std::string(format.name), "",
             fmt::format("A buffer format: {} in {}.", count_of(format.components, "component"),
                         count_of(format.bytes, "byte"))});
    }
}

}  // namespace

std::vector<LoaderWord> loader_words(const Pack& pack) {
    std::vector<LoaderWord> words;
    for (const BuiltinUniform& uniform : builtin_uniforms()) words.push_back(uniform_word(uniform));
    for (const BuiltinSampler& sampler : builtin_samplers()) words.push_back(sampler_word(sampler));
    for (const std::string_view name : builtin_attributes()) {
        words.push_back(
            {WordKind::Attribute, std::string(name), "",
             fmt::format("{} The loader supplies it to vertex stages.", meaning_of(name))});
    }
    add_directive_words(words);
    for (const Symbol name : pack.glsl_macros->names()) {
        std::string definition = fmt::format("#define {} ", name.text());
        for (const Token& token : pack.glsl_macros->find(name)->body)
            definition += token.symbol.text();
        words.push_back({WordKind::Macro, std::string(name.text()), std::string(trim(definition)),
                         fmt::format("The loader defines this on the target `{}`.",
                                     pack.environment.target.name)});
    }
    for (const auto& [name, values] : plain_properties()) {
        words.push_back({WordKind::PropertyKey, std::string(name), "",
                         values.empty()
                             ? std::string("A key of shaders.properties.")
                             : fmt::format("A key of shaders.properties. It takes `{}`.", values)});
    }
    return words;
}

}  // namespace shaderpack::lsp
