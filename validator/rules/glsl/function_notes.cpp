#include "validator/rules/glsl/function_notes.h"

#include "compiler/backend/glsl_features.h"
#include "compiler/source/text.h"
#include "compiler/syntax/built_ins.h"
#include "compiler/syntax/names.h"

namespace shaderpack {

namespace {

void note_lookup(Node call, FunctionNotes& notes) {
    using enum Lookup::Kind;
    struct Form {
        Lookup::Kind kind = None;
        int level = 0;  ///< The position of that argument; 0 if it has none.
    };
    static const SymbolMap<Form> forms = [] {
        SymbolMap<Form> all;
        const auto add = [&](std::string_view names, Form form) {
            for (const std::string_view name : split_words(names)) all[Symbol::intern(name)] = form;
        };
        add("dFdx dFdy fwidth dFdxFine dFdyFine fwidthFine dFdxCoarse dFdyCoarse fwidthCoarse",
            {Derivative});
        add("texture textureProj", {ChoosesLevel, 2});
        add("textureOffset textureProjOffset", {ChoosesLevel, 3});
        add("textureLod textureLodOffset textureProjLod texelFetch texelFetchOffset",
            {NamesLevel, 2});
        return all;
    }();
    const Form& form = forms.get(call.symbol());
    if (form.kind == None || !call.first()) return;
    Node level = form.level > 0 ? call.first() : Node();
    for (int position = 0; level && position < form.level; ++position) ++level;
    notes.lookups.push_back({form.kind, call.index(), level.index()});
}

}  // namespace

IndexedFunction::IndexedFunction(const Declaration& function)
    : syntax(function), name_of_token_(function.tokens.size()) {
    for (std::uint32_t index = 0; index < function.names.size(); ++index)
        name_of_token_[function.names[index].token] = index;
}

bool can_write_arguments(Symbol function) {
    static const std::array with_outputs = {"modf"_sym,         "frexp"_sym,
                                            "uaddCarry"_sym,    "usubBorrow"_sym,
                                            "umulExtended"_sym, "imulExtended"_sym};
    if (function.kind() == SymbolKind::Type) return false;
    return !is_built_in_function(function) || contains(with_outputs, function);
}

FunctionNotes take_notes(const Declaration& function) {
    const IndexedFunction indexed(function);
    FunctionNotes notes;
    const auto note_write = [&](Node write, Node target) {
        const Node variable = variable_of(target);
        if (!variable) return;
        const std::uint32_t local = indexed.name_at(variable).local;
        notes.writes.push_back({write.index(), variable.index(), local});
        if (local == no_index) add_once(notes.written_globals, variable.symbol());
    };
    for (std::uint32_t index = 0; index < function.nodes.size(); ++index) {
        const Node node = function.node(index);
        if (node.kind() == NodeKind::Parameter || node.kind() == NodeKind::Switch)
            note_conversion(node, notes);
        if (node.kind() == NodeKind::Jump && node.symbol() != "discard"_k &&
            function.tokens[node.token() - 2] != "discard"_k)
            notes.jumps.push_back(index);
        if (node.kind() < NodeKind::Call || node.kind() == NodeKind::Binary) continue;
        note_conversion(node, notes);
        if (node.kind() == NodeKind::Assignment || node.symbol() == "++"_k ||
            node.symbol() == "--"_k) {
            note_write(node, node.first());
        } else if (node.kind() == NodeKind::Call && can_write_arguments(node.symbol())) {
            for (const Node argument : node) note_write(node, argument);
        } else if (node.kind() == NodeKind::Call) {
            note_numeric_call(function, node, notes);
            note_lookup(node, notes);
        }
    }
    note_flow(indexed, notes);
    note_suspects(indexed, notes);
    return notes;
}

}  // namespace shaderpack
