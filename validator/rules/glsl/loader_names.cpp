#include "validator/rules/glsl/loader_names.h"

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

template <typename Row>
SymbolMap<const Row*> by_name(std::span<const Row> rows) {
    SymbolMap<const Row*> table;
    for (const Row& row : rows) table[Symbol::intern(row.name)] = &row;
    return table;
}

struct TypeFacts {
    bool is_known = false;
    Opaque opaque = Opaque::No;
    std::optional<UniformType> value;
};

const TypeFacts& facts_of(Symbol type) {
    thread_local SymbolMap<TypeFacts> table;
    if (const TypeFacts& known = table.get(type); known.is_known) return known;
    const std::string_view name = type.kind() == SymbolKind::Type ? type.text() : "";
    const Opaque opaque = has_text(name, "sampler") ? Opaque::Sampler
                          : has_text(name, "image") ? Opaque::Image
                                                    : Opaque::No;
    return table[type] = {
               true, opaque,
               parse_uniform_type(name == "mat4x4" || name == "mat3x3" ? name.substr(0, 4) : name)};
}

}  // namespace

const BuiltinUniform* builtin_uniform(Symbol name) {
    static const auto table = by_name(builtin_uniforms());
    return table.get(name);
}

std::span<const std::string_view> builtin_attributes() {
    static const auto names = split_words(
        "mc_Entity mc_midTexCoord mc_chunkFade at_tangent at_midBlock vaPosition vaColor vaUV0 "
        "vaUV1 vaUV2 vaNormal Position UV0");
    return names;
}

bool takes_value(Symbol declared, UniformType supplied) {
    const std::optional<UniformType> type = facts_of(declared).value;
    return type && uniform_types_match(*type, supplied);
}

Opaque opaque_kind(Symbol type) {
    return facts_of(type).opaque;
}

}  // namespace shaderpack
