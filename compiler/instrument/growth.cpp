#include "compiler/instrument/growth.h"

#include "compiler/syntax/names.h"

namespace shaderpack {

Growth::Growth(std::span<const StageTree> stages, std::span<const Symbol> uniforms) {
    for (std::size_t bit = 0; bit < uniforms.size(); ++bit)
        add({.index = uniforms[bit].index()}, Sources{1} << std::min<std::size_t>(bit, 63));
    for (const StageTree& tree : stages) {
        const TreeScope scope(tree);
        for (has_changed_ = true; std::exchange(has_changed_, false);) {
            for (const Item& item : tree.items) {
                for (std::uint32_t node = 0; node < item->nodes.size(); ++node)
                    flow(*item.syntax, item->node(node), scope);
            }
        }
    }
}

Sources Growth::sources_of(const Declaration& declaration, Node expression) const {
    Sources sources = 0;
    for (const Name& name :
         declaration.names_in({expression.first_token(), expression.end_token()})) {
        const auto found = name.role <= Name::Role::Calls
                               ? sources_.find(variable_at(declaration, name))
                               : sources_.end();
        if (found != sources_.end()) sources |= found->second;
    }
    return sources;
}

Growth::Variable Growth::variable_at(const Declaration& declaration, const Name& name) {
    if (name.is_declaration() && declaration.kind == NodeKind::Function)
        return {&declaration, static_cast<std::uint32_t>(&name - declaration.names.data())};
    if (name.is_use() && name.local != no_index) return {&declaration, name.local};
    return {.index = declaration.tokens[name.token].index()};
}

void Growth::flow(const Declaration& declaration, Node node, const GlobalScope& scope) {
    if (node.kind() == NodeKind::Assignment) {
        add(declaration, variable_of(node.first()), sources_of(declaration, node.first().next()));
    } else if (node.kind() == NodeKind::Declarator) {
        if (const Node value = node.child(NodeKind::Initializer))
            add(declaration, node, sources_of(declaration, value));
    } else if (node.kind() == NodeKind::Jump && node.first()) {
        add({.index = declaration.function.index()}, sources_of(declaration, node.first()));
    } else if (node.kind() == NodeKind::Call) {
        for (const Declaration* callee : scope.overloads_of(node.symbol()))
            pass_arguments(declaration, node, *callee);
    }
}

void Growth::pass_arguments(const Declaration& caller, Node call, const Declaration& callee) {
    Node parameter = callee.root().first().first().next();
    for (Node argument = call.first(); argument && parameter; ++argument, ++parameter) {
        const Node declarator = parameter.child(NodeKind::Declarator);
        if (!declarator) continue;
        add(callee, declarator, sources_of(caller, argument));
        if (parameter.has_qualifier("out"_k) || parameter.has_qualifier("inout"_k)) {
            const Name& name = name_at(callee, declarator.token());
            add(caller, variable_of(argument), sources_[variable_at(callee, name)]);
        }
    }
}

void Growth::add(const Declaration& declaration, Node name, Sources sources) {
    if (!name || sources == 0) return;
    add(variable_at(declaration, name_at(declaration, name.token())), sources);
}

void Growth::add(Variable variable, Sources sources) {
    Sources& known = sources_[variable];
    has_changed_ |= (sources & ~known) != 0;
    known |= sources;
}

}  // namespace shaderpack
