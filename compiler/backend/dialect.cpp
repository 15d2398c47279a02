#include "compiler/backend/dialect.h"

#include <algorithm>

#include <fmt/core.h>

#include "compiler/backend/glsl_features.h"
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

/// Where glslang lacks an extension's features, it gets the version that has them.
void stand_in_for_extensions(StageTree& tree) {
    if (enables(tree, "GL_NV_gpu_shader5"_sym)) {
        tree.version = std::max(tree.version, 450);
        for (const Symbol name :
             {"GL_EXT_shader_explicit_arithmetic_types"_sym, "GL_ARB_gpu_shader_int64"_sym,
              "GL_EXT_shader_subgroup_extended_types_float16"_sym})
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
        "long "
        "noinline output partition public sizeof superp union using");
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

/// On drivers a function hides every built-in of its name from there on; in glslang it joins them.
void hide_built_ins(Editor& editor) {
    std::vector<Item>& items = editor.tree.items;
    for (auto first = items.begin(); first != items.end(); ++first) {
        const Symbol name = (*first)->function;
        if (!name || !is_named_like_built_in(name)) continue;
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

}  // namespace

void adapt_to_glslang(Editor& editor) {
    const Target& target = editor.context.configuration.pack->environment.target;
    StageTree& tree = editor.tree;
    if (target.accepts(Construct::ReservedWord)) rename_reserved_words(editor);
    keep_supported_extensions(tree, target);
    stand_in_for_extensions(tree);
    mark_tolerances(tree, target);
    if (tree.version >= 420)
        editor.substitute({{"texture2DRect"_sym, "texture", Substitution::Where::Calls}});
    replace_subroutines(editor);
    demote_unfolded_constants(editor);
    hide_built_ins(editor);
}

}  // namespace shaderpack
