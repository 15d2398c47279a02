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

bool is_element(Node node, Symbol name, int element) {
    if (node.kind() != NodeKind::Index) return false;
    const Node array = node.first();
    const Node index = array.next();
    return array.kind() == NodeKind::Name && array.symbol() == name &&
           index.kind() == NodeKind::Literal && index.symbol().kind() == SymbolKind::Integer &&
           leading_integer(index.symbol()) == element;
}

bool is_main(const Item& item) {
    return item->kind == NodeKind::Function && item->function == "main"_k;
}

}  // namespace

bool LoweringContext::has_stage(Stage stage) const {
    return std::any_of(program.stages.begin(), program.stages.end(),
                       [&](const ProgramStage& each) { return each.stage == stage; });
}

bool Editor::mentions(Symbol name) {
    if (is_held(name)) release_main();
    return std::any_of(tree.items.begin(), tree.items.end(),
                       [&](const Item& item) { return item->mentions_name(name); });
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
    NameFilter filter;
    for (const Substitution& each : substitutions) {
        if (is_held(each.name)) release_main();
        filter.add(each.name);
    }
    std::vector<Replacement> found;
    for (Item& item : tree.items) {
        if (!item->name_filter.may_meet(filter)) continue;
        // Only those that matter here, so that other uses of the program share the result.
        found.clear();
        for (const auto& [name, replacement, where, element] : substitutions) {
            if (item->mentions_name(name))
                found.push_back({name, context.store.code(replacement), where, element});
        }
        if (holds_main_ && is_main(item)) {
            held_.insert(held_.end(), found.begin(), found.end());
        } else if (!found.empty()) {
            replace(item, found);
        }
    }
}

bool Editor::is_held(Symbol name) const {
    return std::any_of(held_.begin(), held_.end(), [&](const Replacement& held) {
        return held.name == name || contains(held.tokens, name);
    });
}

void Editor::replace(Item& item, std::span<const Replacement> replacements,
                     std::string_view prologue, std::string_view epilogue) {
    Hash key = hash_of(epilogue, hash_of(prologue));
    for (const auto& [name, tokens, where, element] : replacements)
        key = hash_of(tokens, combine(key, Hash{name.id()} << 32 | Hash(where) << 16 | element));

    rewrite(item, key, [&](const Declaration& declaration, Edits& edits) {
        SyntaxStore& store = context.store;
        if (!prologue.empty() || !epilogue.empty()) {
            const Node body = declaration.root().child(NodeKind::Block);
            edits.insert(body.first_token() + 1, store.code(prologue));
            edits.insert(body.end_token() - 1, store.code(epilogue));
        }
        add_edits(replacements, declaration, edits);
    });
}

// `main` is long and has many replacements, so it is walked once for all of them.
void Editor::add_edits(std::span<const Replacement> replacements, const Declaration& declaration,
                       Edits& edits) const {
    NameFilter filter;
    std::vector<Replacement> of_nodes;
    for (const Replacement& each : replacements) {
        filter.add(each.name);
        if (each.where == Where::Element || each.where == Where::WrappedCalls)
            of_nodes.push_back(each);
    }
    for (const Name& use : declaration.names) {
        const Symbol symbol = declaration.tokens[use.token];
        if (!filter.may_have(symbol)) continue;
        for (const auto& [name, tokens, where, element] : replacements) {
            if (symbol == name && applies(where, use.role))
                edits.replace({use.token, use.token + 1}, tokens);
        }
    }
    for (std::uint32_t index = 0; !of_nodes.empty() && index < declaration.nodes.size(); ++index) {
        const Node node = declaration.node(index);
        if (node.kind() != NodeKind::Index && node.kind() != NodeKind::Call) continue;
        for (const auto& [name, tokens, where, element] : of_nodes) {
            if (where == Where::Element) {
                if (is_element(node, name, element)) edits.replace(node, tokens);
            } else if (node.kind() == NodeKind::Call && node.symbol() == name) {
                edits.insert(node.first_token(), context.store.code("vec4("));
                edits.insert(node.end_token(), context.store.code(")"));
            }
        }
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

void Editor::add_if_named(std::string_view code) {
    const std::span<const Item> offered = context.store.declarations(code);
    for (auto item = offered.rbegin(); item != offered.rend(); ++item) {
        const Symbol name = (*item)->declares.front();
        // Colorwheel has a patcher of its own, which is not known to clash with a pack's names.
        const bool gives_way = patch.has(Patch::Colorwheel) && find_global(name);
        if (!gives_way && mentions(name)) tree.items.insert(tree.items.begin(), *item);
    }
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
    holds_main_ = false;
    release_main(std::exchange(prologue_, {}), std::exchange(epilogue_, {}));
}

void Editor::release_main(std::string_view prologue, std::string_view epilogue) {
    const std::vector<Replacement> held = std::exchange(held_, {});
    if (held.empty() && prologue.empty() && epilogue.empty()) return;
    for (Item& item : tree.items) {
        if (is_main(item)) replace(item, held, prologue, epilogue);
    }
}

void Editor::hold_main() {
    // What is held for one `main` must not be made in a second.
    holds_main_ = std::count_if(tree.items.begin(), tree.items.end(), is_main) == 1;
}

void Editor::rewrite(Item& item, Hash key,
                     const std::function<void(const Declaration&, Edits&)>& make_edits) {
    if (is_main(item)) release_main();
    const Item result = context.store.rewrite(item, key, tree.keywords, make_edits);
    if (!result->error) {
        item = result;
        return;
    }
    const auto last = static_cast<std::uint32_t>(result->tokens.size() - 1);
    const Item original = std::exchange(item, result);
    refuse({static_cast<std::uint32_t>(&item - tree.items.data()),
            std::min(result->error->token, last)},
           Rule::SyntaxError,
           "Iris replaces this name with an expression, which cannot stand here");
    item = original;
}

void Editor::refuse(Site site, Rule rule, Message message, std::string help) {
    Diagnostic diagnostic = error(rule, {}, std::move(message), std::move(help));
    point_at(diagnostic, tree, site, context.configuration.pack->sources);
    context.diagnostics.push_back(std::move(diagnostic));
}

std::string spell(std::span<const Symbol> tokens) {
    std::string text;
    for (const Symbol token : tokens) (text += token.text()) += ' ';
    return text;
}

}  // namespace shaderpack
