#include "compiler/backend/extensions.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "compiler/backend/glsl_features.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// An extension that glslang has only from `version`.
struct LateExtension {
    Symbol name;
    int version;
    bool has_stand_ins;
    std::string_view functions;
    /// For each of the functions, as `{0}`. `{1}` is each kind of sampler or image that the stage
    /// has, and `{2}` the type of its size.
    std::string_view declaration;
    std::string_view opaque_kind;
};

std::span<const LateExtension> late_extensions() {
    static const LateExtension table[] = {
        {"GL_ARB_gpu_shader5"_sym, 400, false},
        {"GL_ARB_compute_shader"_sym, 430, false},
        {"GL_ARB_cull_distance"_sym, 450, false},
        {"GL_ARB_gpu_shader_int64"_sym, 450, false},
        {"GL_ARB_shader_ballot"_sym, 450, false},
        {"GL_ARB_shader_clock"_sym, 450, false},
        {"GL_ARB_shader_texture_image_samples"_sym, 450, false},
        {"GL_ARB_shader_viewport_layer_array"_sym, 450, false},
        {"GL_NV_gpu_shader5"_sym, 450, false},
        // For these, a tolerance or `other_spellings` stands in.
        {"GL_ARB_shader_atomic_counters"_sym, 420, true},
        {"GL_ARB_conservative_depth"_sym, 420, true},
        {"GL_ARB_arrays_of_arrays"_sym, 430, true},
        {"GL_ARB_fragment_layer_viewport"_sym, 430, true},
        {"GL_ARB_shader_draw_parameters"_sym, 440, true},
        {"GL_ARB_derivative_control"_sym, 450, true},
        {"GL_ARB_shader_storage_buffer_object"_sym, 430, true,
         "atomicAdd atomicMin atomicMax atomicAnd atomicOr atomicXor atomicExchange",
         "int {0}(inout int a, int b) {{ return a; }} uint {0}(inout uint a, uint b) {{ return a; "
         "}}"},
        {"GL_ARB_shader_storage_buffer_object"_sym, 430, true, "atomicCompSwap",
         "int {0}(inout int a, int b, int c) {{ return a; }}"
         "uint {0}(inout uint a, uint b, uint c) {{ return a; }}"},
        {"GL_ARB_shader_storage_buffer_object"_sym, 430, true, "memoryBarrierBuffer",
         "void {0}() {{}}"},
        {"GL_ARB_shader_group_vote"_sym, 430, true,
         "anyInvocationARB allInvocationsARB allInvocationsEqualARB",
         "bool {0}(bool b) {{ return b; }}"},
        {"GL_ARB_shader_image_size"_sym, 430, true, "imageSize",
         "{2} {0}(readonly writeonly coherent volatile restrict {1} m) {{ return {2}(0); }}",
         "image"},
        {"GL_ARB_texture_query_levels"_sym, 430, true, "textureQueryLevels",
         "int {0}({1} s) {{ return 0; }}", "sampler"},
    };
    return table;
}

/// Names that glslang lacks below a version, each followed by one of the same types that it has.
struct OtherSpellings {
    Symbol extension;
    int below;
    std::string_view pairs;
};

std::span<const OtherSpellings> other_spellings() {
    constexpr int never = 1000;
    static const OtherSpellings table[] = {
        {"GL_ARB_derivative_control"_sym, 450,
         "dFdxFine dFdx dFdxCoarse dFdx dFdyFine dFdy dFdyCoarse dFdy fwidthFine fwidth "
         "fwidthCoarse fwidth"},
        {"GL_ARB_shader_draw_parameters"_sym, 440,
         "gl_DrawIDARB gl_VertexID gl_BaseVertexARB gl_VertexID gl_BaseInstanceARB gl_VertexID"},
        {"GL_ARB_fragment_layer_viewport"_sym, 430,
         "gl_Layer gl_PrimitiveID gl_ViewportIndex gl_PrimitiveID"},
        {"GL_ARB_draw_instanced"_sym, never, "gl_InstanceIDARB gl_InstanceID"},
        {"GL_ARB_shader_texture_lod"_sym, never, "texture2DGradARB textureGrad"},
        {"GL_EXT_texture_array"_sym, never, "texture2DArray texture texture2DArrayLod textureLod"},
        {"GL_EXT_gpu_shader4"_sym, never,
         "texture2DArray texture texelFetch2D texelFetch texelFetch3D texelFetch textureSize2D "
         "textureSize texture2DGrad textureGrad texture2DOffset textureOffset texture2DLodOffset "
         "textureLodOffset"},
    };
    return table;
}

void enable(StageTree& tree, std::string_view extensions) {
    for (const std::string_view name : split_words(extensions))
        tree.extensions.push_back({Symbol::intern(name), "enable"_sym, {}});
}

/// A driver passes over an extension that it lacks. If that is required, a rule reports it, and it
/// stays so that its uses add no errors. None stays required, since glslang does not know them all.
void keep_supported_extensions(StageTree& tree, const Target& target) {
    std::erase_if(tree.extensions, [&](const Extension& each) {
        return each.behaviour != "require"_sym && each.name != "all"_sym &&
               !target.has_extension(each.name.text());
    });
    for (Extension& each : tree.extensions) {
        if (each.behaviour == "require"_sym && each.name != "all"_sym)
            each.behaviour = "enable"_sym;
    }
}

void enable_implied_extensions(StageTree& tree, const Target& target) {
    if (enables(tree, "GL_NV_gpu_shader5"_sym)) {
        enable(tree,
               "GL_ARB_gpu_shader5 GL_ARB_gpu_shader_int64 GL_EXT_shader_explicit_arithmetic_types "
               "GL_EXT_shader_subgroup_extended_types_float16 "
               "GL_EXT_shader_subgroup_extended_types_int8 "
               "GL_EXT_shader_subgroup_extended_types_int16 "
               "GL_EXT_shader_subgroup_extended_types_int64");
    }
    if (enables(tree, "GL_EXT_gpu_shader4"_sym)) enable(tree, "GL_ARB_arrays_of_arrays");
    if (target.accepts(Construct::BroadShader5) && enables(tree, "GL_ARB_gpu_shader5"_sym)) {
        enable(tree,
               "GL_ARB_arrays_of_arrays GL_ARB_sample_shading GL_ARB_texture_cube_map_array "
               "GL_ARB_texture_query_lod");
    }
}

std::string_view size_type(std::string_view opaque) {
    constexpr std::string_view types[] = {"int", "ivec2", "ivec3"};
    const bool is_line = has_text(opaque, "1D") || has_text(opaque, "Buffer");
    const bool is_deep = has_text(opaque, "3D") || has_text(opaque, "Array");
    return types[(is_line ? 0 : 1) + (is_deep ? 1 : 0)];
}

std::set<std::string_view> opaque_types(const StageTree& tree, std::string_view kind) {
    if (kind.empty()) return {""};
    std::set<std::string_view> types;
    for (const Item& item : tree.items) {
        if (item->kind != NodeKind::Variables || item->storage != "uniform"_k) continue;
        const Symbol type = item->root().first().symbol();
        if (type.kind() == SymbolKind::Type && has_text(type.text(), kind))
            types.insert(type.text());
    }
    return types;
}

void declare_stand_ins(Editor& editor, const LateExtension& extension) {
    for (const std::string_view function : split_words(extension.functions)) {
        if (!calls_built_in(editor, Symbol::intern(function))) continue;
        for (const std::string_view type : opaque_types(editor.tree, extension.opaque_kind)) {
            editor.add_at_top(
                fmt::format(fmt::runtime(extension.declaration), function, type, size_type(type)));
        }
    }
}

void respell(Editor& editor, std::string_view pairs) {
    using Where = Substitution::Where;
    const auto words = split_words(pairs);
    for (std::size_t at = 0; at < words.size(); at += 2) {
        const Symbol name = Symbol::intern(words[at]);
        const Where where = words[at].starts_with("gl_") ? Where::References : Where::Calls;
        if (calls_built_in(editor, name)) editor.substitute({{name, words[at + 1], where}});
    }
}

/// What a piece of syntax needs beyond GLSL 330, if it has no name to go by.
std::optional<GlslFeature> feature_of(Node node, const Declaration& declaration) {
    if (node.kind() == NodeKind::InitializerList)
        return GlslFeature{"GL_ARB_shading_language_420pack"_sym, 420};
    if (node.kind() == NodeKind::ArraySize && node.next() &&
        node.next().kind() == NodeKind::ArraySize)
        return GlslFeature{"GL_ARB_arrays_of_arrays"_sym, 430};
    if (node.kind() != NodeKind::LayoutItem || !node.first()) return std::nullopt;
    if (node.symbol() == "location"_sym && declaration.storage == "uniform"_k)
        return GlslFeature{"GL_ARB_explicit_uniform_location"_sym, 430};
    if (node.first().kind() != NodeKind::Literal ||
        (node.symbol() == "offset"_sym && declaration.kind == NodeKind::InterfaceBlock))
        return GlslFeature{"GL_ARB_enhanced_layouts"_sym, 440};
    return std::nullopt;
}

bool is_the_packs_own(const StageTree& tree, const Declaration& declaration, std::uint32_t token) {
    const auto names = declaration.names_in({token, token + 1});
    if (names.empty() || names[0].role == Name::Role::Labels) return false;
    return !names[0].is_use() || names[0].local != no_index ||
           find_declaration(tree, declaration.tokens[token]).item != no_index;
}

/// Refuses what glslang has at version `granted`, and the driver lacks at the stage's own.
void refuse_later_features(Editor& editor, int granted) {
    const StageTree& tree = editor.tree;
    std::set<Symbol> reported;
    const auto refuse = [&](Site site, const GlslFeature& feature) {
        const Symbol token = tree.items[site.item]->tokens[site.token];
        if (feature.version > granted || !reported.insert(token).second) return;
        editor.refuse(site, Rule::NeedsVersion,
                      Message("`{}` cannot stand here in GLSL {}", token.text(), tree.version),
                      how_to_get(feature));
    };
    for (std::uint32_t item = 0; item < tree.items.size(); ++item) {
        const Declaration& declaration = *tree.items[item].syntax;
        for (std::uint32_t token = 0; token < declaration.tokens.size(); ++token) {
            const auto* feature = missing_feature(declaration.tokens[token], tree, tree.version);
            if (feature != nullptr && !is_the_packs_own(tree, declaration, token))
                refuse({item, token}, *feature);
        }
        for (std::uint32_t index = 0; index < declaration.nodes.size(); ++index) {
            const auto feature = feature_of(declaration.node(index), declaration);
            if (feature && feature->version > tree.version && !enables(tree, feature->extension))
                refuse({item, declaration.node(index).token()}, *feature);
        }
    }
}

/// glslang knows `readonly` and the like only as part of images.
bool needs_memory_qualifiers(const StageTree& tree) {
    if (tree.version >= 420 || enables(tree, "GL_ARB_shader_image_load_store"_sym)) return false;
    const std::array qualifiers = {"readonly"_k, "writeonly"_k, "restrict"_k, "coherent"_k,
                                   "volatile"_k};
    return std::ranges::any_of(tree.items, [&](const Item& item) {
        return item->storage == "buffer"_k &&
               std::ranges::find_first_of(item->tokens, qualifiers) != item->tokens.end();
    });
}

}  // namespace

bool calls_built_in(Editor& editor, Symbol name) {
    return editor.mentions(name) && find_declaration(editor.tree, name).item == no_index;
}

void adapt_extensions(Editor& editor, const Target& target, Purpose purpose) {
    StageTree& tree = editor.tree;
    keep_supported_extensions(tree, target);
    if (tree.extensions.empty()) return;
    enable_implied_extensions(tree, target);

    int version = tree.version;
    for (const LateExtension& each : late_extensions()) {
        if ((!each.has_stand_ins || purpose == Purpose::Code) && enables(tree, each.name))
            version = std::max(version, each.version);
    }
    const bool borrows_images = needs_memory_qualifiers(tree);
    if (purpose == Purpose::Verdict && (version > tree.version || borrows_images))
        refuse_later_features(editor, std::max(version, borrows_images ? 420 : 0));
    if (borrows_images) enable(tree, "GL_ARB_shader_image_load_store");
    tree.version = version;

    for (const LateExtension& each : late_extensions()) {
        if (version < each.version && enables(tree, each.name)) declare_stand_ins(editor, each);
    }
    for (const OtherSpellings& each : other_spellings()) {
        if (version < each.below && enables(tree, each.extension)) respell(editor, each.pairs);
    }
    if (version < 420 && enables(tree, "GL_ARB_conservative_depth"_sym)) {
        if (const GlobalVariable depth = editor.find_global("gl_FragDepth"_sym))
            editor.remove(depth);
    }
}

}  // namespace shaderpack
