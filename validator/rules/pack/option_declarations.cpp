#include <algorithm>

#include <fmt/core.h>

#include "compiler/pack/menu.h"
#include "compiler/pack/program_switch.h"
#include "compiler/source/text.h"
#include "validator/rules/pack/option_names.h"
#include "validator/rules/pack/rules.h"

namespace shaderpack {
namespace {

using Names = tsl::robin_set<std::string_view>;

/// The names that the menu, a profile or a program's switch takes for options.
Names names_in_use(const Pack& pack) {
    Names names;
    for (const Menu::Screen& screen : Menu(pack).screens)
        names.insert(screen.words.begin(), screen.words.end());
    for (const Profile& profile : pack.profiles) {
        for (const auto& [name, value] : profile.values) names.insert(name);
    }
    for (const Property& entry : pack.raw_properties.entries) {
        if (!entry.key.text().starts_with("program.")) continue;
        evaluate_program_switch(entry.value.text(), [&](std::string_view name) {
            return names.insert(Symbol::intern(name).text()).second;
        });
    }
    return names;
}

void report_ambiguous(const Pack& pack, const Names& in_use, Diagnostics& diagnostics) {
    std::vector<Symbol> reported;
    for (const AmbiguousOption& option : pack.options.ambiguous()) {
        const std::string_view name = option.name.text();
        const Place second = pack.sources.place(option.second, name.size());
        // A macro that one file defines and another has commented out was never meant for players.
        const bool has_list = contains(second.line_text, '[');
        if (contains(reported, option.name) || !(has_list || in_use.contains(name))) continue;
        reported.push_back(option.name);
        Diagnostic& diagnostic = diagnostics.emplace_back(warning(
            Rule::AmbiguousOption, second,
            Message("the option `{}` is declared with two different defaults, so Iris {}", name,
                    pack.options.find(name) == nullptr ? "drops it" : "keeps it only by luck"),
            "Iris reads every declaration, whatever `#if` it is in; give them all one default"));
        diagnostic.related.push_back(
            {"the other default", pack.sources.place(option.first, name.size())});
    }
}

/// Whether a comment holds a list of values that includes the declared one.
bool lists_own_value(const LooseDeclaration& declaration) {
    const std::size_t open = declaration.comment.find('[');
    const std::size_t close = declaration.comment.find(']', open);
    if (close == std::string_view::npos || declaration.is_commented_out) return false;
    const auto values = split_words(declaration.comment.substr(open + 1, close - open - 1));
    return values.size() > 2 && contains(values, declaration.value);
}

void report_unseen(const Pack& pack, const Names& in_use, Diagnostics& diagnostics) {
    Names reported;
    for (const GraphFile& file : pack.graph.files()) {
        for (const std::string_view line : file.source->lines()) {
            const auto declaration = read_loose_declaration(line);
            if (!declaration) continue;
            const std::string_view name = declaration->name;
            if (!in_use.contains(name) && !lists_own_value(*declaration)) continue;
            if (pack.options.find(name) != nullptr || is_dropped_option(pack, name)) continue;
            if (declaration->is_commented_out && !declaration->value.empty()) continue;
            if (!reported.insert(name).second) continue;
            diagnostics.push_back(warning(Rule::UnseenOption, file.source->place_of(name),
                                          Message("Iris does not see `{}` as an option: {}", name,
                                                  why_not_an_option(*declaration))));
        }
    }
}

}  // namespace

void check_option_declarations(const Pack& pack, Diagnostics& diagnostics) {
    const Names in_use = names_in_use(pack);
    report_ambiguous(pack, in_use, diagnostics);
    report_unseen(pack, in_use, diagnostics);
}

}  // namespace shaderpack
