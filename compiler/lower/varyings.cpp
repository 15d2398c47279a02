#include <algorithm>

#include <fmt/core.h>

#include "compiler/lower/rewrites.h"
#include "compiler/lower/varying.h"

namespace shaderpack::rewrites {
namespace {

/// The qualifiers of a varying, as an output's.
std::string output_qualifiers(const GlobalVariable& varying) {
    const std::span<const Symbol> written = varying.variables.qualifiers().tokens();
    std::vector<Symbol> qualifiers(written.begin(), written.end());
    std::replace(qualifiers.begin(), qualifiers.end(), "in"_k, "out"_k);
    return spell(qualifiers);
}

void set_to_zero(Editor& editor, Symbol name, Symbol type) {
    editor.start_main_with(fmt::format("{} = {}(0);", name.text(), type.text()));
}

bool is_mentioned_twice(const StageTree& tree, Symbol name) {
    return std::any_of(tree.items.rbegin(), tree.items.rend(), [&](const Item& item) {
        return item->storage != "out"_k && item->mentions_name(name);
    });
}

/// The stage goes on writing a variable of its own type, which is converted when `main` ends.
void convert(Editor& editor, Symbol name, Symbol to) {
    const GlobalVariable output = editor.find_global(name);
    // The name may first be declared as something else, which glslang will report.
    if (!output || !numeric_type(output.type())) return;
    const NumericType from = *numeric_type(output.type());
    // To Iris a scalar is a short vector.
    if ((from.rank == 2) != (numeric_type(to)->rank == 2)) return;
    const std::string inner = fmt::format("iris_template_{}", name.text());
    const std::string declarations =
        fmt::format("{}{} {}; {} {};", output_qualifiers(output), to.text(),
                    spell(output.declarator.tokens()), output.type().text(), inner);
    editor.remove(output);
    editor.substitute({{name, inner, Substitution::Where::Everywhere}});
    editor.add_at_top(declarations);
    const bool widens = from.rank == 1 && from.columns < numeric_type(to)->columns;
    editor.end_main_with(
        fmt::format("{} = {}({}{});", name.text(), to.text(), inner, widens ? ", vec4(0.0)" : ""));
}

bool same_type(Symbol a, Symbol b) {
    const auto plain = [](Symbol type) {
        const std::string_view name = type.text();
        const bool is_square =
            name.size() > 3 && name[name.size() - 2] == 'x' && name.back() == name[name.size() - 3];
        return is_square ? name.substr(0, name.size() - 2) : name;
    };
    return a == b || plain(a) == plain(b);
}

}  // namespace

void varyings(Editor& earlier, const StageTree& later) {
    const std::vector<GlobalVariable> outputs = plain_varyings(earlier.tree, "out"_k);
    for (const GlobalVariable& input : plain_varyings(later, "in"_k)) {
        const Symbol name = input.declarator.symbol();
        const auto output = std::find_if(
            outputs.begin(), outputs.end(),
            [&](const GlobalVariable& each) { return each.declarator.symbol() == name; });
        if (output == outputs.end()) {
            if (!is_referenced(later, name)) continue;
            earlier.add_at_top(fmt::format("{}{} {};", output_qualifiers(input),
                                           input.type().text(), name.text()));
            set_to_zero(earlier, name, input.type());
        } else if (output->variables.first().child(NodeKind::ArraySize)) {
            continue;
        } else if (!same_type(output->type(), input.type())) {
            convert(earlier, name, input.type());
        } else if (!is_mentioned_twice(earlier.tree, name)) {
            set_to_zero(earlier, name, input.type());
        }
    }
    earlier.finish_main();
}

}  // namespace shaderpack::rewrites
