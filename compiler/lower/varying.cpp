#include "compiler/lower/varying.h"

#include <algorithm>

#include "compiler/source/text.h"

namespace shaderpack {

std::optional<NumericType> numeric_type(Symbol type) {
    if (type.kind() != SymbolKind::Type || type == "void"_k) return std::nullopt;
    const std::string_view name = type.text();
    if (has_text(name, "vec")) return NumericType{1, name.back() - '0'};
    if (const std::size_t at = name.find("mat"); at != std::string_view::npos)
        return NumericType{2, name[at + 3] - '0'};
    if (has_text(name, "sampler") || has_text(name, "image") || name == "atomic_uint")
        return std::nullopt;
    return NumericType{0, 1};
}

std::vector<GlobalVariable> plain_varyings(const StageTree& tree, Symbol storage) {
    std::vector<GlobalVariable> varyings;
    for (std::uint32_t index = 0; index < tree.items.size(); ++index) {
        const Item& item = tree.items[index];
        if (item->storage != storage || item->kind != NodeKind::Variables) continue;
        const Node variables = item->root();
        if (!numeric_type(variables.first().symbol())) continue;
        for (Node declarator = variables.first().next(); declarator; ++declarator) {
            if (!declarator.symbol().text().starts_with("gl_"))
                varyings.push_back({index, variables, declarator});
        }
    }
    return varyings;
}

bool is_referenced(const StageTree& tree, Symbol name) {
    return std::any_of(tree.items.rbegin(), tree.items.rend(), [&](const Item& item) {
        return item->name_filter.may_have(name) && contains(item->uses, name);
    });
}

}  // namespace shaderpack
