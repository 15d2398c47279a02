#include "compiler/spirv/outline.h"

#include <algorithm>

#include "compiler/source/text.h"
#include "compiler/syntax/printer.h"

namespace shaderpack {
namespace {

bool is_fetch(std::string_view function) {
    if (function == "imageLoad" || function.starts_with("texelFetch")) return true;
    return consume(function, "texture") && !function.starts_with("Size") &&
           !function.starts_with("Query") && function != "Samples";
}

struct Weight {
    std::uint64_t fetches = 0;
    std::uint64_t tokens = 0;

    void add(const Weight& other) {
        // Calls can multiply without bound.
        constexpr std::uint64_t most = std::uint64_t{1} << 40;
        fetches = std::min(fetches + other.fetches, most);
        tokens = std::min(tokens + other.tokens, most);
    }
    void raise_to(const Weight& other) {
        fetches = std::max(fetches, other.fetches);
        tokens = std::max(tokens, other.tokens);
    }
    bool operator==(const Weight&) const = default;
};

using Weights = tsl::robin_map<Symbol, Weight>;

Weight weigh(const Declaration& declaration, const Weights& functions) {
    Weight weight{0, declaration.tokens.size()};
    for (const Name& name : declaration.names) {
        if (name.role != Name::Role::Calls) continue;
        const Symbol called = declaration.tokens[name.token];
        const auto known = functions.find(called);
        Weight call = known != functions.end() ? known->second : Weight();
        call.raise_to({is_fetch(called.text()) ? 1U : 0U, 0});
        weight.add(call);
    }
    return weight;
}

/// A call means a function defined above it, unless a prototype lets it reach one below. Each
/// further round follows one more such step.
Weight weigh_stage(const StageTree& tree) {
    std::size_t rounds = 1;
    for (const Item& item : tree.items)
        rounds += item->kind == NodeKind::Prototype || item->has_local_prototype ? 1 : 0;
    Weights functions;
    Weight total;
    for (Weights before; rounds > 0; --rounds, before = functions) {
        total = {};
        for (const Item& item : tree.items) {
            const Weight weight = weigh(*item.syntax, functions);
            if (item->kind == NodeKind::Function) functions[item->function].raise_to(weight);
            if (item->kind == NodeKind::Variables) total.add(weight);
        }
        if (functions == before) break;
    }
    total.add(functions["main"_k]);
    return total;
}

void add_variables(const Declaration& declaration, StageOutline& outline) {
    const Node variables = declaration.root();
    const std::string_view type = variables.first().symbol().text();
    const bool is_built_in = variables.first().symbol().kind() == SymbolKind::Type;
    for (Node declarator = variables.first().next(); declarator; ++declarator) {
        const std::string name(declarator.symbol().text());
        if (declaration.storage == "out"_k) outline.outputs.push_back(name);
        if (declaration.storage != "uniform"_k) continue;
        if (is_built_in && has_text(type, "sampler")) outline.samplers.push_back(name);
        if (is_built_in && has_text(type, "image")) outline.images.push_back(name);
        if (const Node value = declarator.child(NodeKind::Initializer))
            print_tokens(value.first().tokens(), outline.initial_values[name]);
    }
}

}  // namespace

StageOutline outline_of(const StageTree& tree) {
    StageOutline outline;
    for (const Item& item : tree.items) {
        if (item->kind == NodeKind::Function) outline.functions.push_back(item->function);
        if (item->kind == NodeKind::Variables) add_variables(*item.syntax, outline);
    }
    const Weight weight = weigh_stage(tree);
    outline.fetches = weight.fetches;
    outline.tokens = weight.tokens;
    return outline;
}

}  // namespace shaderpack
