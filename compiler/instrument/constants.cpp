#include "compiler/instrument/constants.h"

#include <algorithm>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

TokenRange tokens_under(Node node) {
    return {node.first_token(), node.end_token()};
}

/// Adds the local constants that `ranges` name to them, and the globals to `globals`. One `const`
/// serves a whole line of variables, so the line is taken whole.
void follow_names(const Declaration& declaration, std::vector<TokenRange>& ranges,
                  std::vector<Symbol>& globals) {
    std::vector<std::uint32_t> followed;
    for (std::size_t next = 0; next < ranges.size(); ++next) {
        for (const Name& name : declaration.names_in(ranges[next])) {
            if (!name.is_use()) continue;
            if (name.local == no_index) {
                add_once(globals, declaration.tokens[name.token]);
                continue;
            }
            const std::uint32_t owner = declaration.names[name.local].owner;
            if (owner == no_index || contains(followed, owner)) continue;
            followed.push_back(owner);
            if (declaration.node(owner).has_qualifier("const"_k))
                ranges.push_back(tokens_under(declaration.node(owner)));
        }
    }
}

void remove_qualifiers(const Declaration& declaration, std::span<const Symbol> varying,
                       Edits& edits) {
    std::vector<std::uint32_t> dropped;  // Nodes, which come in the order of their text.
    const auto varies = [&](const Name& name) {
        if (!name.is_use()) return false;
        return name.local == no_index ? contains(varying, declaration.tokens[name.token])
                                      : contains(dropped, declaration.names[name.local].owner);
    };
    for (std::uint32_t index = 0; index < declaration.nodes.size(); ++index) {
        const Node node = declaration.node(index);
        if (node.kind() != NodeKind::Variables) continue;
        const std::uint32_t qualifier = node.find_qualifier("const"_k);
        if (qualifier == no_index ||
            std::ranges::none_of(declaration.names_in(tokens_under(node)), varies))
            continue;
        dropped.push_back(index);
        edits.remove({qualifier, qualifier + 1});
    }
}

}  // namespace

NeededConstants::NeededConstants(const StageTree& tree) : ranges_(tree.items.size()) {
    const std::vector<Symbol> deleted =
        tree.keeps_unused_functions ? std::vector<Symbol>() : unused_function_names(tree);
    std::vector<Symbol> globals;
    const auto is_needed = [&](Symbol name) { return contains(globals, name); };
    // Backwards, so that a constant is reached after everything that uses it.
    for (std::size_t index = tree.items.size(); index-- > 0;) {
        const Declaration& declaration = *tree.items[index].syntax;
        if (std::ranges::binary_search(deleted, declaration.function)) continue;
        std::vector<TokenRange>& ranges = ranges_[index];
        ranges = declaration.constant_ranges;
        if (declaration.storage == "uniform"_k ||
            (declaration.storage == "const"_k &&
             std::ranges::any_of(declaration.declares, is_needed)))
            ranges.push_back(tokens_under(declaration.root()));
        follow_names(declaration, ranges, globals);
    }
}

bool NeededConstants::has(Site site) const {
    return std::ranges::any_of(ranges_[site.item], [&](TokenRange range) {
        return site.token >= range.begin && site.token < range.end;
    });
}

void drop_false_constants(StageTree& tree, std::span<const Symbol> varying, SyntaxStore& store) {
    std::vector<Symbol> all(varying.begin(), varying.end());
    std::vector<Symbol> named;
    for (Item& item : tree.items) {
        if (item->kind != NodeKind::Function && item->storage != "const"_k) continue;
        named.clear();
        std::ranges::copy_if(all, std::back_inserter(named),
                             [&](Symbol name) { return item->mentions_name(name); });
        if (named.empty()) continue;
        const bool was_constant = item->storage == "const"_k;
        item = store.rewrite(item, hash_of(std::span(named), hash_of("drop const")), tree.keywords,
                             [&](const Declaration& declaration, Edits& edits) {
                                 remove_qualifiers(declaration, named, edits);
                             });
        if (was_constant && item->storage != "const"_k)
            all.insert(all.end(), item->declares.begin(), item->declares.end());
    }
}

}  // namespace shaderpack
