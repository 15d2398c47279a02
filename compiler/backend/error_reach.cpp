#include "compiler/backend/error_reach.h"

#include <algorithm>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// glslang then declares the name in that scope, so that its later uses there pass.
bool declares_its_subject(const CompilerError& error) {
    return has_text(error.text, "undeclared identifier");
}

/// Where a declaration has the names that glslang declared for these errors.
std::vector<Name> mentions_of_undeclared(const Declaration& declaration,
                                         std::span<const CompilerError> errors) {
    std::vector<Symbol> undeclared;
    for (const CompilerError& error : errors) {
        if (declares_its_subject(error)) undeclared.push_back(Symbol::intern(error.subject));
    }
    std::vector<Name> mentions;
    if (undeclared.empty()) return mentions;
    std::sort(undeclared.begin(), undeclared.end());
    std::copy_if(declaration.names.begin(), declaration.names.end(), std::back_inserter(mentions),
                 [&](const Name& name) {
                     return name.role != Name::Role::Selects &&
                            std::binary_search(undeclared.begin(), undeclared.end(),
                                               declaration.tokens[name.token]);
                 });
    return mentions;
}

/// Such a statement may be sound by itself, and fail only for the name that glslang declared.
bool has_other_meaning(const Name& name) {
    return name.role != Name::Role::UsesVariable || name.local != no_index;
}

bool is_in_body_or_value(const CompilerError& error, const Declaration& declaration) {
    const std::uint32_t token = error.site.token;
    if (declaration.kind == NodeKind::Function) return token > declaration.hidden[0].begin;
    if (declaration.kind != NodeKind::Variables || declares_its_subject(error)) return false;
    // A uniform with a faulty value becomes a plain variable, which its signature does not show.
    if (declaration.storage && declaration.storage != "const"_k) return false;
    // glslang places a fault of the value at the name.
    for (const Node child : declaration.root()) {
        if (child.first_token() <= token && token < child.end_token())
            return bool(child.child(NodeKind::Initializer));
    }
    return false;
}

}  // namespace

Reach reach_of(const StageErrors& result, const StageTree& tree) {
    const auto stays_inside = [&](const CompilerError& error) {
        return error.phase == CompilerError::Phase::Compile && error.site.item != no_index &&
               is_in_body_or_value(error, *tree.items[error.site.item].syntax);
    };
    const std::vector<CompilerError>& errors = result.errors;
    if (result.stopped_early || !std::all_of(errors.begin(), errors.end(), stays_inside))
        return Reach::Stage;
    for (auto first = errors.begin(); first != errors.end();) {
        const std::uint32_t item = first->site.item;
        const auto end = std::find_if(first, errors.end(), [&](const CompilerError& error) {
            return error.site.item != item;
        });
        const std::vector<Name> names =
            mentions_of_undeclared(*tree.items[item].syntax, {first, end});
        if (std::any_of(names.begin(), names.end(), has_other_meaning)) return Reach::Function;
        first = end;
    }
    return Reach::Statement;
}

std::vector<Hash> sound_statements(const Declaration& function,
                                   std::span<const FilteredFunction::Statement> statements,
                                   std::span<const CompilerError> errors) {
    std::vector<std::uint32_t> faulty;
    for (const CompilerError& error : errors) faulty.push_back(error.site.token);
    for (const Name& name : mentions_of_undeclared(function, errors)) {
        if (has_other_meaning(name)) return {};
        faulty.push_back(name.token);
    }
    std::sort(faulty.begin(), faulty.end());

    std::vector<Hash> keys;
    for (const auto& [key, range] : statements) {
        // glslang can place an error one token late.
        const auto next = std::lower_bound(faulty.begin(), faulty.end(), range.begin);
        if (next == faulty.end() || *next > range.end) keys.push_back(key);
    }
    return keys;
}

}  // namespace shaderpack
