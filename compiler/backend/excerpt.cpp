#include "compiler/backend/excerpt.h"

#include "compiler/backend/glslang.h"
#include "compiler/preprocess/scanner.h"

namespace shaderpack {
namespace {

enum class Need : std::uint8_t { None, Signature, Whole };

/// glslang's scanner is slow enough for every blank to count.
void append_compactly(std::span<const Symbol> tokens, std::string& text) {
    Symbol previous = ";"_k;
    for (const Symbol token : tokens) {
        if (could_join(previous, token)) text += ' ';
        text += token.text();
        previous = token;
    }
}

void append_signature(const Declaration& declaration, std::string& text) {
    for_each_signature_range(declaration, [&](TokenRange range) {
        append_compactly(
            std::span(declaration.tokens).subspan(range.begin, range.end - range.begin), text);
    });
    if (declaration.kind == NodeKind::Function) text += ';';
}

}  // namespace

std::vector<Excerpt::Part> Excerpt::parts(bool cuts_functions) const {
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
            if (cuts_functions && !chosen.filtered.tokens.empty()) filtered = &chosen.filtered;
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

std::string Excerpt::print() const {
    std::string text = glslang_header(tree_);
    for (const auto& [item, is_whole, filtered] : parts(true)) {
        const Declaration& declaration = *tree_.items[item].syntax;
        if (is_whole) {
            append_compactly(filtered != nullptr ? filtered->tokens : declaration.tokens, text);
        } else {
            append_signature(declaration, text);
        }
    }
    return text;
}

std::vector<Site> Excerpt::sites() const {
    std::vector<Site> sites;
    for (const Part& part : parts(false)) {
        const Declaration& declaration = *tree_.items[part.item].syntax;
        const auto add = [&](TokenRange range) {
            for (std::uint32_t token = range.begin; token < range.end; ++token)
                sites.push_back({part.item, token});
        };
        if (part.is_whole) {
            add({0, static_cast<std::uint32_t>(declaration.tokens.size())});
        } else {
            for_each_signature_range(declaration, add);
            if (declaration.kind == NodeKind::Function) sites.emplace_back();
        }
    }
    return sites;
}

}  // namespace shaderpack
