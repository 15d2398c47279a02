#include <fmt/core.h>

#include "compiler/lower/rewrites.h"

namespace shaderpack::rewrites {

void output_locations(Editor& editor) {
    for (int location = 0; location < 8; ++location) {
        const GlobalVariable output =
            editor.find_global(Symbol::intern(fmt::format("outColor{}", location)));
        if (!output || !output.variables.has_qualifier("out"_k) ||
            output.variables.has_qualifier("layout"_k))
            continue;
        const std::string located = fmt::format("layout(location = {}) ", location);
        if (output.variables.first().next().next()) {
            editor.remove(output);
            editor.add_at_top(located + spell(output.variables.first().tokens()) +
                              spell(output.declarator.tokens()) + ';');
        } else {
            editor.rewrite(editor.tree.items[output.item], hash_of(located),
                           [&](const Declaration&, Edits& edits) {
                               edits.insert(0, editor.context.store.code(located));
                           });
        }
    }
}

}  // namespace shaderpack::rewrites
