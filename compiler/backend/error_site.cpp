#include "compiler/backend/error_site.h"

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// The innermost node of a wanted kind around a token. Children come first in a tree, so that is
/// the first match.
template <typename Wanted>
Node enclosing(const Declaration& declaration, std::uint32_t token, Wanted wanted) {
    for (std::uint32_t index = 0; index < declaration.nodes.size(); ++index) {
        const Node node = declaration.node(index);
        if (node.first_token() <= token && token < node.end_token() && wanted(node)) return node;
    }
    return {};
}

}  // namespace

std::uint32_t anchor(const Declaration& declaration, const CompilerError& error) {
    const std::uint32_t token = error.site.token;
    const Symbol subject = Symbol::intern(error.subject);
    const Node named = enclosing(declaration, token, [&](Node node) {
        if (has_text(error.text, "initializer") || error.subject == "non-constant initializer")
            return node.kind() == NodeKind::Declarator;
        if (has_text(error.text, "does not return")) return node.kind() == NodeKind::Function;
        if (node.kind() == NodeKind::Call && !subject.is_word())
            return node.end_token() == token + 1;
        return node.symbol() == subject ||
               (node.kind() == NodeKind::Call && error.subject == "constructor");
    });
    return named ? named.token() : token;
}

TokenRange statement_around(const Declaration& declaration, std::uint32_t token) {
    const Node statement = enclosing(declaration, token, [&](Node node) {
        return node.kind() == NodeKind::Variables || node.kind() == NodeKind::Prototype ||
               node == declaration.root() ||
               (node.kind() >= NodeKind::Empty && node.kind() <= NodeKind::Jump);
    });
    if (statement.kind() == NodeKind::Block) return {token, token + 1};
    if (statement.kind() == NodeKind::If || statement.kind() == NodeKind::Switch ||
        statement.kind() == NodeKind::While) {
        return {statement.first_token(), statement.first().end_token()};
    }
    if (statement.kind() == NodeKind::For)
        return {statement.first_token(), statement.first().next().next().end_token()};
    return {statement.first_token(), statement.end_token()};
}

}  // namespace shaderpack
