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

std::string Excerpt::print() const {
    thread_local SymbolMap<Need> scratch;
    SymbolMap<Need>& wanted = scratch;
    wanted.clear();
    const auto want = [&](const std::vector<Symbol>& names, Need need) {
        for (const Symbol name : names) wanted[name] = std::max(wanted.get(name), need);
    };

    // Backwards, since a declaration needs only what comes before it.
    struct Part {
        const Declaration* declaration;
        Need need;
        const FilteredFunction* filtered;
    };
    std::vector<Part> parts;
    bool wants_locations = false;
    auto choice = chosen_.rbegin();
    for (auto index = static_cast<std::uint32_t>(tree_.items.size()); index-- > 0;) {
        const Declaration& declaration = *tree_.items[index].syntax;
        Part part{&declaration, sets_defaults(declaration) ? Need::Whole : Need::None, nullptr};
        for (const Symbol name : declaration.declares)
            part.need = std::max(part.need, wanted.get(name));
        if (wants_locations && claims_location(declaration)) part.need = Need::Whole;
        if (choice != chosen_.rend() && choice->first == index) {
            const Choice& chosen = (choice++)->second;
            part.need = Need::Whole;
            if (!chosen.filtered.tokens.empty()) part.filtered = &chosen.filtered;
            if (chosen.check_clashes) want(declaration.declares, Need::Whole);
            wants_locations |= claims_location(declaration);
        }
        if (part.need == Need::None) continue;
        want(part.filtered != nullptr   ? part.filtered->uses
             : part.need == Need::Whole ? declaration.uses
                                        : declaration.signature_uses,
             Need::Signature);
        parts.push_back(part);
    }

    std::string text = glslang_header(tree_);
    for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
        if (part->need == Need::Signature) {
            append_signature(*part->declaration, text);
        } else {
            append_compactly(
                part->filtered != nullptr ? part->filtered->tokens : part->declaration->tokens,
                text);
        }
    }
    return text;
}

}  // namespace shaderpack
