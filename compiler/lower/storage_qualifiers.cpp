#include "compiler/lower/rewrites.h"

namespace shaderpack::rewrites {

void storage_qualifiers(Editor& editor) {
    const Symbol varying = editor.is(Stage::Vertex) ? "out"_k : "in"_k;
    for (Item& item : editor.tree.items) {
        if (item->storage != "varying"_k && item->storage != "attribute"_k) continue;
        editor.rewrite(item, hash_of("storage", varying.id()),
                       [&](const Declaration& declaration, Edits& edits) {
                           edits.replace(declaration.root().find_qualifier(declaration.storage),
                                         declaration.storage == "varying"_k ? varying : "in"_k);
                       });
    }
}

}  // namespace shaderpack::rewrites
