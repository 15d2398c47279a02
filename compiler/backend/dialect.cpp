#include "compiler/backend/dialect.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "compiler/backend/glsl_features.h"
#include "compiler/backend/name_table.h"
#include "compiler/backend/subroutines.h"
#include "compiler/backend/tolerance.h"
#include "compiler/backend/unfolded_constants.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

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

bool needs_more_than_glslang_has(const StageTree& tree, const GlslFeature& feature) {
    if (feature.in_glslang != GlslFeature::InGlslang::NotTheNames)
        return feature.in_glslang == GlslFeature::InGlslang::Little;
    return std::any_of(tree.items.begin(), tree.items.end(), [&](const Item& item) {
        if (item->storage == "buffer"_k) {
            return std::any_of(item->tokens.begin(), item->tokens.end(), [](Symbol token) {
                return token == "readonly"_k || token == "writeonly"_k || token == "restrict"_k ||
                       token == "coherent"_k || token == "volatile"_k;
            });
        }
        return std::find_first_of(item->uses.begin(), item->uses.end(), feature.names.begin(),
                                  feature.names.end()) != item->uses.end();
    });
}

/// glslang has the names of these extensions only from a later version than drivers do.
constexpr std::pair<std::string_view, int> late_extensions[] = {
    {"GL_ARB_shader_atomic_counters", 420},
    {"GL_ARB_fragment_layer_viewport", 430},
    {"GL_ARB_shader_group_vote", 430},
    {"GL_ARB_shader_draw_parameters", 440},
    {"GL_ARB_gpu_shader_int64", 450},
    {"GL_ARB_shader_ballot", 450},
    {"GL_ARB_shader_clock", 450},
    {"GL_ARB_shader_texture_image_samples", 450},
    {"GL_ARB_shader_viewport_layer_array", 450},
    {"GL_NV_gpu_shader5", 450},
};

/// Where glslang lacks an extension's features, it gets the version that has them.
void stand_in_for_extensions(StageTree& tree) {
    if (tree.extensions.empty()) return;
    for (const auto& [extension, version] : late_extensions) {
        if (tree.version < version && enables(tree, Symbol::intern(extension)))
            tree.version = version;
    }
    if (enables(tree, "GL_NV_gpu_shader5"_sym)) {
        for (const Symbol name :
             {"GL_EXT_shader_explicit_arithmetic_types"_sym, "GL_ARB_gpu_shader_int64"_sym,
              "GL_EXT_shader_subgroup_extended_types_float16"_sym,
              "GL_EXT_shader_subgroup_extended_types_int8"_sym,
              "GL_EXT_shader_subgroup_extended_types_int16"_sym,
              "GL_EXT_shader_subgroup_extended_types_int64"_sym})
            tree.extensions.push_back({name, "enable"_sym, {}});
    }
    for (const GlslFeature& feature : glsl_features()) {
        if (tree.version < feature.version && enables(tree, feature.extension) &&
            needs_more_than_glslang_has(tree, feature))
            tree.version = feature.version;
    }
}

void rename_reserved_words(Editor& editor) {
    static const auto words = split_words(
        "input active cast enum external filter fixed fvec2 fvec3 fvec4 half hvec2 hvec3 hvec4 "
        "long noinline output partition public sizeof superp union using");
    static const std::vector<Substitution> renames = [] {
        std::vector<Substitution> list;
        list.reserve(words.size());
        for (const std::string_view word : words)
            list.push_back({Symbol::intern(word),
                            Symbol::intern(fmt::format("iris_word_{}", word)).text(),
                            Substitution::Where::Everywhere});
        return list;
    }();
    // From 420 NVIDIA's driver lets only the first through.
    editor.substitute(std::span(renames).first(editor.tree.version < 420 ? renames.size() : 1));
}

/// Old names that drivers keep and glslang does not.
void rename_old_built_ins(Editor& editor) {
    using Where = Substitution::Where;
    const StageTree& tree = editor.tree;
    if (tree.version >= 420) editor.substitute({{"texture2DRect"_sym, "texture", Where::Calls}});
    if (tree.version >= 420 && enables(tree, "GL_ARB_shader_texture_lod"_sym))
        editor.substitute({{"texture2DGradARB"_sym, "textureGrad", Where::Calls}});
    if (enables(tree, "GL_ARB_draw_instanced"_sym))
        editor.substitute({{"gl_InstanceIDARB"_sym, "gl_InstanceID"}});
}

/// glslang takes every `.length` for the call, even on a structure that has such a member.
void rename_length_members(Editor& editor) {
    const auto declares_one = [](const Item& item) {
        if ((item->function && !item->has_unusual_scopes) || !item->mentions_name("length"_k))
            return false;
        return std::ranges::any_of(item->names, [&](const Name& name) {
            return name.role == Name::Role::DeclaresMember &&
                   item->tokens[name.token] == "length"_k;
        });
    };
    if (std::ranges::none_of(editor.tree.items, declares_one)) return;
    for (Item& item : editor.tree.items) {
        // The members of a block with no instance name are globals, which follow no dot.
        if (!item->mentions_name("length"_k) || contains(item->declares, "length"_k)) continue;
        editor.rewrite(item, hash_of("length"), [](const Declaration& declaration, Edits& edits) {
            for (const Name& name : declaration.names) {
                const bool is_member =
                    name.role == Name::Role::DeclaresMember || name.role == Name::Role::Selects;
                if (is_member && declaration.tokens[name.token] == "length"_k &&
                    declaration.tokens[name.token + 1] != "("_k)
                    edits.replace(name.token, "iris_length"_sym);
            }
        });
    }
}

/// The functions of extensions that have no vendor's suffix. glslang declares them even where their
/// extension is off, so they would clash with a pack's own.
bool is_named_like_extension_function(Symbol function) {
    static const SymbolMap<bool> table = name_table(
        "absoluteDifference addSaturate atomicLoad atomicStore average averageRounded "
        "controlBarrier countLeadingZeros countTrailingZeros float16BitsToInt16 "
        "float16BitsToUint16 halfBitsToInt16 halfBitsToUint16 int16BitsToFloat16 "
        "int16BitsToHalf max3 mid3 min3 multiply32x16 pack16 pack32 pack64 packFloat2x16 "
        "packInt2x16 packInt2x32 packInt4x16 packUint2x16 packUint2x32 packUint4x16 "
        "subtractSaturate uint16BitsToFloat16 uint16BitsToHalf unpack8 unpack16 unpack32 "
        "unpackFloat2x16 unpackInt2x16 unpackInt2x32 unpackInt4x16 unpackUint2x16 "
        "unpackUint2x32 unpackUint4x16");
    return table.get(function);
}

/// On drivers a function hides every built-in of its name from there on; in glslang it joins them.
void hide_built_ins(Editor& editor) {
    std::vector<Item>& items = editor.tree.items;
    for (auto first = items.begin(); first != items.end(); ++first) {
        const Symbol name = (*first)->function;
        if (!name || (!is_named_like_built_in(name) && !is_named_like_extension_function(name)))
            continue;
        const Symbol own = Symbol::intern(fmt::format("{}{}", own_function_prefix, name.text()));
        for (auto item = first; item != items.end(); ++item) {
            if (!(*item)->mentions_name(name)) continue;
            editor.rewrite(
                *item, hash_of(own.text()), [&](const Declaration& declaration, Edits& edits) {
                    for (const Name& each : declaration.names) {
                        const bool is_function = each.role == Name::Role::Calls ||
                                                 each.role == Name::Role::DeclaresFunction;
                        if (is_function && declaration.tokens[each.token] == name)
                            edits.replace(each.token, own);
                    }
                });
        }
    }
}

/// Drivers refuse a block that is named like an earlier function. glslang crashes on one.
void refuse_clashing_blocks(Editor& editor) {
    std::vector<Item>& items = editor.tree.items;
    for (std::uint32_t index = 0; index < items.size(); ++index) {
        if (items[index]->kind != NodeKind::InterfaceBlock) continue;
        const std::uint32_t token = items[index]->root().token();
        const Symbol name = items[index]->tokens[token];
        if (std::none_of(items.begin(), items.begin() + index,
                         [&](const Item& earlier) { return earlier->function == name; }))
            continue;
        editor.refuse({index, token}, Rule::Redefinition,
                      Message("this block has the name of the function `{}`", name.text()),
                      "rename one of them");
        editor.rewrite(items[index], hash_of("block name"), [&](const Declaration&, Edits& edits) {
            edits.replace(token, Symbol::intern(fmt::format("iris_block_{}", name.text())));
        });
    }
}

}  // namespace

void adapt_to_glslang(Editor& editor) {
    const Target& target = editor.context.configuration.pack->environment.target;
    StageTree& tree = editor.tree;
    if (target.accepts(Construct::ReservedWord)) rename_reserved_words(editor);
    keep_supported_extensions(tree, target);
    stand_in_for_extensions(tree);
    // Lowering raises the other stages. Given a compute stage from before profiles, glslang fails
    // to read its own built-ins and prints them all. It refuses version 150 just as well.
    if (tree.stage == Stage::Compute) tree.version = std::max(tree.version, 150);
    tree.tolerated = tolerated_in(tree, target);
    rename_old_built_ins(editor);
    rename_length_members(editor);
    replace_subroutines(editor);
    demote_unfolded_constants(editor);
    hide_built_ins(editor);
    refuse_clashing_blocks(editor);
}

}  // namespace shaderpack
