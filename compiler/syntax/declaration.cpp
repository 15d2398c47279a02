#include "compiler/syntax/declaration.h"

#include <algorithm>

namespace shaderpack {

std::span<const Symbol> Node::tokens() const {
    return std::span(declaration_->tokens).subspan(first_token(), end_token() - first_token());
}

Node Node::child(NodeKind wanted) const {
    for (const Node each : *this) {
        if (each.kind() == wanted) return each;
    }
    return {};
}

Node Node::qualifiers() const {
    Node node = first();
    if (node && node.kind() == NodeKind::Type) node = node.first();
    return node && node.kind() == NodeKind::Qualifiers ? node : Node();
}

std::uint32_t Node::find_qualifier(Symbol qualifier) const {
    const Node list = qualifiers();
    if (!list) return no_index;
    int depth = 0;  // `shared` is also a word inside layout(...).
    for (std::uint32_t at = list.first_token(); at < list.end_token(); ++at) {
        const Symbol token = declaration_->tokens[at];
        if (token == qualifier && depth == 0) return at;
        depth += (token == "("_k ? 1 : 0) - (token == ")"_k ? 1 : 0);
    }
    return no_index;
}

Node Node::layout_item(Symbol name) const {
    if (const Node list = qualifiers()) {
        for (const Node item : list) {
            if (item.symbol() == name) return item;
        }
    }
    return {};
}

bool Declaration::lists(Symbol name) const {
    const auto found =
        std::partition_point(mentions.begin(), mentions.end(),
                             [&](const Mention& mention) { return mention.name < name; });
    return found != mentions.end() && found->name == name;
}

std::span<const Name> Declaration::names_in(TokenRange range) const {
    const auto from = [&](std::uint32_t token) {
        return std::partition_point(names.begin(), names.end(),
                                    [&](const Name& name) { return name.token < token; });
    };
    return {from(range.begin), from(range.end)};
}

bool initializer_is_visible(Node variables, Node declarator) {
    return variables.has_qualifier("const"_k) || declarator.child(NodeKind::ArraySize) ||
           variables.first().child(NodeKind::ArraySize);
}

}  // namespace shaderpack
