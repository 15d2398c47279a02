#include "validator/sweep/value_flow.h"

#include <algorithm>

#include "compiler/frame/faults.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

void add_macros(std::span<const Token> tokens, const Preprocessed& source,
                std::vector<Symbol>& macros) {
    for (const Token& token : tokens) {
        if (token.expansion != 0 && token.symbol.is_number())
            add_once(macros, source.expansions[token.expansion - 1].macro);
    }
}

void add_from_tree(const StageTree& tree, std::vector<Symbol>& macros) {
    const std::vector<Symbol> unused = unused_function_names(tree);
    std::vector<Symbol> sensitive;
    for (const std::string_view name : size_directives) sensitive.push_back(Symbol::intern(name));
    // Such a constant can be an option itself, and stand in a comment.
    for (const Symbol name : sensitive) add_once(macros, name);
    // Backwards, so that a constant is reached after everything that uses it.
    for (auto item = tree.items.rbegin(); item != tree.items.rend(); ++item) {
        const Declaration& declaration = *item->syntax;
        if (declaration.function &&
            std::binary_search(unused.begin(), unused.end(), declaration.function))
            continue;
        const auto tokens =
            std::span(tree.source->tokens).subspan(item->first_token, declaration.tokens.size());
        for (const TokenRange range : declaration.constant_ranges)
            add_macros(tokens.subspan(range.begin, range.end - range.begin), *tree.source, macros);
        for (const Symbol name : declaration.constant_uses) add_once(sensitive, name);

        // The linker compares the initial values of uniforms.
        const bool value_shows =
            declaration.storage == "const"_k
                ? std::any_of(declaration.declares.begin(), declaration.declares.end(),
                              [&](Symbol name) { return contains(sensitive, name); })
                : declaration.storage == "uniform"_k && !declaration.hidden.empty();
        if (!value_shows) continue;
        add_macros(tokens, *tree.source, macros);
        for (const Symbol name : declaration.uses) add_once(sensitive, name);
    }
}

void add_from_properties(const Preprocessed& source, std::vector<Symbol>& macros) {
    bool starts_entry = true;
    bool is_expression = false;
    Symbol previous;
    for (const Token& token : source.tokens) {
        if (starts_entry)
            is_expression = token.symbol == "uniform"_k || token.symbol == "variable"_sym;
        if (!is_expression) add_macros({&token, 1}, source, macros);
        starts_entry = token.symbol == "\n"_sym && !previous.text().ends_with('\\');
        previous = token.symbol;
    }
}

}  // namespace

std::vector<Symbol> value_sensitive_macros(const Observation& observation) {
    std::vector<Symbol> macros;
    for (const auto& source : observation.sources) {
        for (const Symbol name : source->joined_macros) add_once(macros, name);
        if (observation.stages.empty()) add_from_properties(*source, macros);
    }
    // A stage with no tree has a syntax error, which no number of the same kind mends.
    for (const auto& stage : observation.stages) {
        if (stage->tree) add_from_tree(*stage->tree, macros);
    }
    return macros;
}

}  // namespace shaderpack
