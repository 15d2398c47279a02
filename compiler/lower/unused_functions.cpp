#include "compiler/lower/rewrites.h"

namespace shaderpack::rewrites {

void unused_functions(Editor& editor) {
    thread_local SymbolMap<std::uint32_t> scratch;
    SymbolMap<std::uint32_t>& counts = scratch;
    counts.clear();
    for (const Item& item : editor.tree.items) {
        if (item->kind == NodeKind::Function) counts[item->function] = 1;
    }
    for (const Item& item : editor.tree.items) {
        for (const Declaration::Mention& mention : item->mentions) {
            if (counts.get(mention.name) != 0) counts[mention.name] += mention.count;
        }
    }
    // One pass, as in Iris: a function that only dead code calls is kept.
    std::erase_if(editor.tree.items, [&](const Item& item) {
        return item->kind == NodeKind::Function && item->function != "main"_k &&
               counts.get(item->function) == 2;
    });
}

}  // namespace shaderpack::rewrites
