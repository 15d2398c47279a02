#include "compiler/backend/subroutines.h"

#include <algorithm>

#include <fmt/core.h>

namespace shaderpack {
namespace {

void make_plain_function(const Declaration& declaration, SyntaxStore& store, Edits& edits) {
    const bool is_type = declaration.kind == NodeKind::Prototype;
    const Node type = is_type ? declaration.root().first() : declaration.root().first().first();
    edits.remove({0, type.token()});
    if (!is_type) return;
    const std::string body =
        type.symbol() == "void"_k
            ? "{}"
            : fmt::format("{{ {} iris_result; return iris_result; }}", type.symbol().text());
    const auto end = static_cast<std::uint32_t>(declaration.tokens.size());
    edits.replace({end - 1, end}, store.code(body));
}

}  // namespace

void replace_subroutines(Editor& editor) {
    std::vector<Item>& items = editor.tree.items;
    const auto is_subroutine = [](const Item& item) { return item->tokens[0] == "subroutine"_k; };
    const bool may_have_any = editor.tree.keywords == Keywords::All &&
                              std::any_of(items.begin(), items.end(), [&](const Item& item) {
                                  return item->kind == NodeKind::Prototype && is_subroutine(item);
                              });
    if (!may_have_any) return;

    std::vector<Substitution> calls;
    for (Item& item : items) {
        if (item->kind == NodeKind::Variables && item->root().has_qualifier("subroutine"_k)) {
            for (const Symbol name : item->declares)
                calls.push_back(
                    {name, item->root().first().symbol().text(), Substitution::Where::Calls});
        } else if (item->function && is_subroutine(item)) {
            editor.rewrite(item, hash_of("subroutine"),
                           [&](const Declaration& declaration, Edits& edits) {
                               make_plain_function(declaration, editor.context.store, edits);
                           });
        }
    }
    std::erase_if(items, [](const Item& item) {
        return item->kind == NodeKind::Variables && item->root().has_qualifier("subroutine"_k);
    });
    editor.substitute(calls);
}

}  // namespace shaderpack
