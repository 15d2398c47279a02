#include <fmt/core.h>

#include "compiler/lower/rewrites.h"

namespace shaderpack::rewrites {

void reserved_names(Editor& editor) {
    for (std::uint32_t index = 0; index < editor.tree.items.size(); ++index) {
        const Item& item = editor.tree.items[index];
        for (std::uint32_t at = 0; item->has_unusual_spelling && at < item->tokens.size(); ++at) {
            if (!item->tokens[at].text().starts_with("0X")) continue;
            editor.refuse({index, at}, Rule::SyntaxError,
                          Message("Iris cannot read `{}`", item->tokens[at].text()),
                          "start it with `0x`");
        }
        if (item->reserved_name == no_index) continue;
        return editor.refuse(
            {index, item->reserved_name}, Rule::ReservedName,
            Message("the name `{}` is reserved by Iris", item->tokens[item->reserved_name].text()),
            "no name may start with `iris_`, `irisMain` or `moj_import`");
    }
}

}  // namespace shaderpack::rewrites
