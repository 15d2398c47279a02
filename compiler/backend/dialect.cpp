#include "compiler/backend/dialect.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "compiler/backend/extensions.h"
#include "compiler/backend/glsl_features.h"
#include "compiler/backend/stray_qualifiers.h"
#include "compiler/backend/subroutines.h"
#include "compiler/backend/tolerance.h"
#include "compiler/backend/unfolded_constants.h"
#include "compiler/lower/varying.h"
#include "compiler/source/text.h"
#include "compiler/syntax/built_ins.h"

namespace shaderpack {
namespace {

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
    // NVIDIA's driver lets them through up to 420, and the first up to 440.
    const int version = editor.tree.version;
    if (version < 450)
        editor.substitute(std::span(renames).first(version <= 420 ? renames.size() : 1));
}

/// Old names that drivers keep and glslang does not.
void rename_old_built_ins(Editor& editor, const Target& target) {
    using Where = Substitution::Where;
    if (editor.tree.version < 420) return;
    editor.substitute({{"texture2DRect"_sym, "texture", Where::Calls}});
    if (!target.accepts(Construct::LateTexture2D)) return;
    for (const Substitution& old :
         {Substitution{"texture2D"_sym, "texture", Where::Calls},
          Substitution{"texture2DProj"_sym, "textureProj", Where::Calls}}) {
        if (calls_built_in(editor, old.name)) editor.substitute({old});
    }
}

/// NVIDIA's driver asks for `flat` only on the integer inputs that are read.
void remove_unread_integer_inputs(Editor& editor) {
    for (const GlobalVariable& input : plain_varyings(editor.tree, "in"_k)) {
        const bool is_integer =
            input.type().text().starts_with('i') || input.type().text().starts_with('u');
        if (is_integer && !input.variables.has_qualifier("flat"_k) &&
            !is_referenced(editor.tree, input.declarator.symbol())) {
            if (const GlobalVariable first = editor.find_global(input.declarator.symbol()))
                editor.remove(first);
        }
    }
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

/// On drivers a function hides every built-in of its name from there on; in glslang it joins them,
/// even those of an extension that is off.
void hide_built_ins(Editor& editor) {
    std::vector<Item>& items = editor.tree.items;
    for (auto first = items.begin(); first != items.end(); ++first) {
        const Symbol name = (*first)->function;
        if (!name || (!is_built_in_function(name) && !is_named_like_extension_function(name)))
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

void adapt_to_glslang(Editor& editor, Purpose purpose) {
    const Target& target = editor.context.configuration.pack->environment.target;
    StageTree& tree = editor.tree;
    if (target.accepts(Construct::ReservedWord)) rename_reserved_words(editor);
    judge_stray_qualifiers(editor, target);
    const int written_version = tree.version;
    adapt_extensions(editor, target, purpose);
    // Lowering raises the other stages. Given a compute stage from before profiles, glslang fails
    // to read its own built-ins and prints them all. It refuses version 150 just as well.
    if (tree.stage == Stage::Compute) tree.version = std::max(tree.version, 150);
    tree.tolerated = tolerated_in(tree, target, written_version);
    rename_old_built_ins(editor, target);
    if (tree.stage == Stage::Compute && target.accepts(Construct::SubgroupCount)) {
        editor.substitute(
            {{"gl_NumSubgroups"_sym,
              "((gl_WorkGroupSize.x * gl_WorkGroupSize.y * gl_WorkGroupSize.z + 31u) / 32u)"}});
    }
    if (tree.stage == Stage::Fragment && target.accepts(Construct::LooseInterface))
        remove_unread_integer_inputs(editor);
    rename_length_members(editor);
    if (purpose == Purpose::Verdict) replace_subroutines(editor);
    demote_unfolded_constants(editor, purpose);
    hide_built_ins(editor);
    refuse_clashing_blocks(editor);
}

}  // namespace shaderpack
