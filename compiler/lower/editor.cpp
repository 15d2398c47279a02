#include "compiler/lower/editor.h"

#include <algorithm>
#include <utility>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

using Where = Substitution::Where;

bool applies(Where where, Name::Role role) {
    switch (where) {
        case Where::Everywhere: return true;
        case Where::References: return role == Name::Role::UsesVariable;
        case Where::Calls:
        case Where::WrappedCalls: return role == Name::Role::Calls;
        case Where::Variables:
            return role != Name::Role::Calls && role != Name::Role::DeclaresFunction;
        case Where::Element: return false;
    }
    return false;
}

bool is_element(Node node, const Substitution& substitution) {
    if (node.kind() != NodeKind::Index) return false;
    const Node array = node.first();
    const Node index = array.next();
    return array.kind() == NodeKind::Name && array.symbol() == substitution.name &&
           index.kind() == NodeKind::Literal && index.symbol().kind() == SymbolKind::Integer &&
           leading_integer(index.symbol()) == substitution.element;
}

void substitute_in(const Declaration& declaration, const Substitution& substitution,
                   SyntaxStore& store, Edits& edits) {
    const std::span<const Symbol> replacement = store.code(substitution.replacement);
    for (const Name& name : declaration.names) {
        if (declaration.tokens[name.token] == substitution.name &&
            applies(substitution.where, name.role)) {
            edits.replace({name.token, name.token + 1}, replacement);
        }
    }
    if (substitution.where != Where::Element && substitution.where != Where::WrappedCalls) return;
    for (std::uint32_t index = 0; index < declaration.nodes.size(); ++index) {
        const Node node = declaration.node(index);
        if (substitution.where == Where::Element) {
            if (is_element(node, substitution)) edits.replace(node, replacement);
        } else if (node.kind() == NodeKind::Call && node.symbol() == substitution.name) {
            edits.insert(node.first_token(), store.code("vec4("));
            edits.insert(node.end_token(), store.code(")"));
        }
    }
}

}  // namespace

bool LoweringContext::has_stage(Stage stage) const {
    return std::any_of(program.stages.begin(), program.stages.end(),
                       [&](const ProgramStage& each) { return each.stage == stage; });
}

bool Editor::mentions(Symbol name) const {
    const std::uint64_t bit = Declaration::filter_bit(name);
    return std::any_of(tree.items.begin(), tree.items.end(), [&](const Item& item) {
        return (item->name_filter & bit) != 0 && item->mentions_name(name);
    });
}

GlobalVariable Editor::find_global(Symbol name) const {
    const Site site = find_declaration(tree, name);
    if (site.item == no_index || tree.items[site.item]->kind != NodeKind::Variables) return {};
    const Node variables = tree.items[site.item]->root();
    for (const Node child : variables) {
        if (child.kind() == NodeKind::Declarator && child.symbol() == name)
            return {site.item, variables, child};
    }
    return {};
}

void Editor::substitute(std::span<const Substitution> substitutions) {
    std::uint64_t filter = 0;
    for (const Substitution& substitution : substitutions)
        filter |= Declaration::filter_bit(substitution.name);
    for (Item& item : tree.items) {
        if ((item->name_filter & filter) == 0) continue;
        // Keyed on only those that matter here, so that other uses of the program share the result.
        Hash key = 0;
        for (const Substitution& each : substitutions) {
            if (!item->mentions_name(each.name)) continue;
            key = hash_of(
                each.replacement,
                combine(key, Hash{each.name.id()} << 32 | Hash(each.where) << 16 | each.element));
        }
        if (key == 0) continue;
        rewrite(item, key, [&](const Declaration& declaration, Edits& edits) {
            for (const Substitution& each : substitutions) {
                if (declaration.mentions_name(each.name))
                    substitute_in(declaration, each, context.store, edits);
            }
        });
    }
}

void Editor::insert(std::size_t position, std::string_view code) {
    const std::span<const Item> added = context.store.declarations(code);
    tree.items.insert(tree.items.begin() + static_cast<std::ptrdiff_t>(position), added.begin(),
                      added.end());
}

void Editor::add_at_top(std::string_view code) {
    insert(0, code);
}

void Editor::add_before_functions(std::string_view code) {
    const auto first_function =
        std::find_if(tree.items.begin(), tree.items.end(),
                     [](const Item& item) { return item->kind == NodeKind::Function; });
    insert(first_function - tree.items.begin(), code);
}

void Editor::add_at_end(std::string_view code) {
    insert(tree.items.size(), code);
}

void Editor::add_unless_declared(Symbol name, std::string_view code) {
    if (find_declaration(tree, name).item == no_index) add_at_top(code);
}

void Editor::remove(const GlobalVariable& variable) {
    const Node declarator = variable.declarator;
    const bool is_first = variable.variables.first().next() == declarator;
    if (is_first && !declarator.next()) {
        tree.items.erase(tree.items.begin() + variable.item);
        return;
    }
    rewrite(tree.items[variable.item], hash_of("remove", declarator.index()),
            [&](const Declaration&, Edits& edits) {
                // One comma goes with it.
                edits.remove({declarator.first_token() - (is_first ? 0 : 1),
                              declarator.end_token() + (is_first ? 1 : 0)});
            });
}

void Editor::finish_main() {
    const std::string prologue = std::exchange(prologue_, {});
    const std::string epilogue = std::exchange(epilogue_, {});
    if (prologue.empty() && epilogue.empty()) return;
    for (Item& item : tree.items) {
        if (item->function != "main"_k || item->kind != NodeKind::Function) continue;
        rewrite(item, hash_of(epilogue, hash_of(prologue)),
                [&](const Declaration& main, Edits& edits) {
                    const Node body = main.root().child(NodeKind::Block);
                    edits.insert(body.first_token() + 1, context.store.code(prologue));
                    edits.insert(body.end_token() - 1, context.store.code(epilogue));
                });
    }
}

void Editor::rewrite(Item& item, Hash key,
                     const std::function<void(const Declaration&, Edits&)>& make_edits) {
    const Item result = context.store.rewrite(item, key, tree.keywords, make_edits);
    if (!result->error) {
        item = result;
        return;
    }
    const auto last = static_cast<std::uint32_t>(result->tokens.size() - 1);
    const Item original = std::exchange(item, result);
    refuse({static_cast<std::uint32_t>(&item - tree.items.data()),
            std::min(result->error->token, last)},
           "syntax-error", "Iris replaces this name with an expression, which cannot stand here");
    item = original;
}

void Editor::refuse(Site site, std::string rule, std::string message, std::string help) {
    Diagnostic diagnostic = error(std::move(rule), {}, std::move(message), std::move(help));
    point_at(diagnostic, tree, site, context.configuration.pack->sources);
    context.diagnostics.push_back(std::move(diagnostic));
}

std::string spell(std::span<const Symbol> tokens) {
    std::string text;
    for (const Symbol token : tokens) (text += token.text()) += ' ';
    return text;
}

}  // namespace shaderpack
