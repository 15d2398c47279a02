#include "validator/rules/glsl/followed_variables.h"

#include <algorithm>

namespace shaderpack {

FollowedVariables::FollowedVariables(const IndexedFunction& function, FunctionNotes& notes)
    : function_(function), slot_of_name_(function.syntax.names.size(), no_index) {
    const Declaration& syntax = function.syntax;
    const std::vector<Symbol>& globals = notes.written_globals;
    std::vector<std::uint32_t> parameters;
    std::vector<std::uint32_t> global_slots(globals.size(), no_index);
    for (std::uint32_t index = 0; index < syntax.names.size(); ++index) {
        const Name& name = syntax.names[index];
        std::uint32_t& slot = slot_of_name_[index];
        if (name.role == Name::Role::DeclaresParameter) {
            slot = add_parameter(name, parameters.size());
            parameters.push_back(index);
        } else if (name.role == Name::Role::DeclaresVariable) {
            if (!syntax.node(name.declarator).child(NodeKind::Initializer))
                slot = add({name.token});
        } else if (name.role == Name::Role::UsesVariable && name.local != no_index) {
            slot = slot_of_name_[name.local];
            if (slot == no_index && !parameters.empty() && name.local <= parameters.back())
                notes.note_parameter_read(std::ranges::find(parameters, name.local) -
                                          parameters.begin());
        } else if (name.role == Name::Role::UsesVariable && syntax.function == "main"_k) {
            const std::size_t at =
                std::ranges::find(globals, syntax.tokens[name.token]) - globals.begin();
            if (at == globals.size()) continue;
            if (global_slots[at] == no_index) global_slots[at] = add({name.token, true}, true);
            slot = global_slots[at];
        }
    }
}

std::uint32_t FollowedVariables::slot_of(Node variable) const {
    if (!variable) return no_index;
    return slot_of_name_[&function_.name_at(variable) - function_.syntax.names.data()];
}

std::uint32_t FollowedVariables::add_parameter(const Name& name, std::uint32_t position) {
    const Node parameter = function_.syntax.node(name.owner);
    if (parameter.has_qualifier("inout"_k)) return add({name.token, false, position});
    const bool is_output = parameter.has_qualifier("out"_k) && !parameter.has_qualifier("in"_k);
    return is_output ? add({name.token}, true) : no_index;
}

std::uint32_t FollowedVariables::add(Slot slot, bool is_result) {
    if (slots.size() == results.size()) return no_index;
    results[slots.size()] = is_result;
    slots.push_back(slot);
    return slots.size() - 1;
}

}  // namespace shaderpack
