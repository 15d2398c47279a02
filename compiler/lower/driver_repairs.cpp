#include <algorithm>

#include <fmt/core.h>

#include "compiler/lower/rewrites.h"
#include "compiler/source/text.h"
#include "compiler/syntax/shape.h"

namespace shaderpack::rewrites {
namespace {

struct DemotedConstants {
    std::vector<std::uint32_t> qualifiers;
    std::uint32_t repeated = no_index;  ///< A name that the chain of constants declares twice.
};

/// The local constants that depend on a `const` parameter. Iris goes by name, ignoring scopes.
DemotedConstants find_demoted(const Declaration& function) {
    DemotedConstants result;
    std::vector<Symbol> tainted;
    const auto is_tainted = [&](const Name& name) {
        return name.role == Name::Role::UsesVariable &&
               contains(tainted, function.tokens[name.token]);
    };
    for (const Name& name : function.names) {
        if (name.owner == no_index || name.role == Name::Role::DeclaresMember) continue;
        const Node owner = function.node(name.owner);
        const std::uint32_t qualifier = owner.find_qualifier("const"_k);
        if (qualifier == no_index) continue;
        if (name.role == Name::Role::DeclaresVariable) {
            const auto names = function.names_in({owner.first_token(), owner.end_token()});
            if (std::none_of(names.begin(), names.end(), is_tainted)) continue;
            add_once(result.qualifiers, qualifier);
            if (contains(tainted, function.tokens[name.token])) result.repeated = name.token;
        }
        tainted.push_back(function.tokens[name.token]);
    }
    return result;
}

/// Iris's patcher crashes on one, in a function that has a body.
void refuse_unnamed_constants(Editor& editor, const Item& item) {
    if (item->kind != NodeKind::Function) return;
    for (const Node parameter : item->root().first()) {
        if (parameter.kind() != NodeKind::Parameter || !parameter.has_qualifier("const"_k) ||
            parameter.child(NodeKind::Declarator))
            continue;
        editor.refuse(
            {static_cast<std::uint32_t>(&item - editor.tree.items.data()), parameter.first_token()},
            Rule::InvalidGlsl,
            Message("Iris cannot patch `{}`, because a `const` parameter has no name",
                    item->function.text()),
            "give it a name, or remove its `const`");
    }
}

void demote_constants(Editor& editor, Item& item) {
    refuse_unnamed_constants(editor, item);
    const DemotedConstants demoted = find_demoted(*item.syntax);
    if (demoted.repeated != no_index) {
        return editor.refuse(
            {static_cast<std::uint32_t>(&item - editor.tree.items.data()), demoted.repeated},
            Rule::Redefinition,
            Message("Iris refuses a second constant `{}` that depends on a `const` parameter",
                    item->tokens[demoted.repeated].text()),
            "rename it, or remove its `const`");
    }
    if (demoted.qualifiers.empty()) return;
    editor.rewrite(item, hash_of("demote"), [&](const Declaration&, Edits& edits) {
        for (const std::uint32_t token : demoted.qualifiers) edits.remove({token, token + 1});
    });
}

void respell(Editor& editor, Item& item, bool types_too) {
    if (!item->has_unusual_spelling) return;
    editor.rewrite(item, hash_of("respell", types_too ? 1 : 0),
                   [&](const Declaration& declaration, Edits& edits) {
                       for (std::uint32_t at = 0; at < declaration.tokens.size(); ++at) {
                           const Symbol token = declaration.tokens[at];
                           if ((types_too || token.is_number()) && usual_spelling(token) != token)
                               edits.replace(at, usual_spelling(token));
                       }
                   });
}

void move_array_sizes(const Declaration& declaration, Edits& edits) {
    for (const Name& name : declaration.names) {
        if (name.role != Name::Role::DeclaresMember) continue;
        const Node type = declaration.node(name.owner).first();
        const Node size = type.child(NodeKind::ArraySize);
        if (!size || size.first() || size.next()) continue;
        if (type.next().index() == name.declarator) edits.replace(size, {});
        edits.insert(name.token + 1, size.tokens());
    }
}

}  // namespace

void number_spellings(Editor& editor) {
    for (Item& item : editor.tree.items) respell(editor, item, false);
}

void driver_repairs(Editor& editor, bool demotes) {
    editor.tree.is_reprinted = demotes;
    std::erase_if(editor.tree.items,
                  [](const Item& item) { return item->kind == NodeKind::Empty; });
    for (Item& item : editor.tree.items) {
        respell(editor, item, demotes);
        if (demotes && item->has_const_parameter) demote_constants(editor, item);
        if (item->has_array_member_type)
            editor.rewrite(item, hash_of("member arrays"), move_array_sizes);
    }
    editor.substitute({{"texture"_sym, "iris_renamed_texture", Substitution::Where::Variables}});
    if (!editor.loader().can(Capability::KeepsSample))
        editor.substitute({{"sample"_k, "iris_renamed_sample", Substitution::Where::Variables}});
}

}  // namespace shaderpack::rewrites
