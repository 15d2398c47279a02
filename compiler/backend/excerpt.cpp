#include "compiler/backend/excerpt.h"

#include "compiler/preprocess/scanner.h"
#include "compiler/syntax/printer.h"

namespace shaderpack {
namespace {

enum class Need : std::uint8_t { None, Signature, Whole };

}  // namespace

std::vector<Excerpt::Part> Excerpt::parts() const {
    thread_local SymbolMap<Need> scratch;
    SymbolMap<Need>& wanted = scratch;
    wanted.clear();
    const auto want = [&](const std::vector<Symbol>& names, Need need) {
        for (const Symbol name : names) wanted[name] = std::max(wanted.get(name), need);
    };

    // Backwards, since a declaration needs only what comes before it.
    std::vector<Part> parts;
    bool wants_locations = false;
    auto choice = chosen_.rbegin();
    for (auto index = static_cast<std::uint32_t>(tree_.items.size()); index-- > 0;) {
        const Declaration& declaration = *tree_.items[index].syntax;
        Need need = sets_defaults(declaration) ? Need::Whole : Need::None;
        for (const Symbol name : declaration.declares) need = std::max(need, wanted.get(name));
        if (wants_locations && claims_location(declaration)) need = Need::Whole;
        const FilteredFunction* filtered = nullptr;
        if (choice != chosen_.rend() && choice->first == index) {
            const Choice& chosen = (choice++)->second;
            need = Need::Whole;
            if (!chosen.filtered.tokens.empty()) filtered = &chosen.filtered;
            if (chosen.check_clashes) want(declaration.declares, Need::Whole);
            wants_locations |= claims_location(declaration);
        }
        if (need == Need::None) continue;
        want(filtered != nullptr   ? filtered->uses
             : need == Need::Whole ? declaration.uses
                                   : declaration.signature_uses,
             Need::Signature);
        parts.push_back({index, need == Need::Whole, filtered});
    }
    std::reverse(parts.begin(), parts.end());
    return parts;
}

template <typename Visit>
void Excerpt::for_each_token(Visit visit) const {
    for (const Part& part : parts()) {
        const Declaration& declaration = *tree_.items[part.item].syntax;
        const auto visit_range = [&](TokenRange range) {
            for (std::uint32_t token = range.begin; token < range.end; ++token)
                visit(declaration.tokens[token], Site{part.item, token});
        };
        if (part.filtered != nullptr) {
            for (std::size_t index = 0; index < part.filtered->tokens.size(); ++index) {
                const std::uint32_t origin = part.filtered->origins[index];
                visit(part.filtered->tokens[index],
                      origin != no_index ? Site{part.item, origin} : Site());
            }
        } else if (part.is_whole) {
            visit_range({0, static_cast<std::uint32_t>(declaration.tokens.size())});
        } else {
            for_each_signature_range(declaration, visit_range);
            if (declaration.kind == NodeKind::Function) visit(";"_k, Site());
        }
    }
}

std::string Excerpt::print() const {
    std::string text = print_header(tree_);
    Symbol previous = ";"_k;
    for_each_token([&](Symbol token, Site) {
        // glslang's scanner is slow enough for every blank to count.
        if (could_join(previous, token)) text += ' ';
        text += token.text();
        previous = token;
    });
    return text;
}

std::vector<PlacedToken> Excerpt::tokens() const {
    std::vector<PlacedToken> tokens;
    for_each_token([&](Symbol token, Site site) { tokens.push_back({token, site}); });
    return tokens;
}

}  // namespace shaderpack
