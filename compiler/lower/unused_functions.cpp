#include <algorithm>

#include "compiler/lower/rewrites.h"

namespace shaderpack::rewrites {

void unused_functions(Editor& editor) {
    const std::vector<Symbol> unused = unused_function_names(editor.tree);
    std::erase_if(editor.tree.items, [&](const Item& item) {
        return item->kind == NodeKind::Function &&
               std::binary_search(unused.begin(), unused.end(), item->function);
    });
}

}  // namespace shaderpack::rewrites
