#include <algorithm>

#include <fmt/core.h>

#include "compiler/findings/edits.h"
#include "compiler/pack/menu.h"
#include "compiler/pack/option_line.h"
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
        const auto number_in = [](const Place& place) {
            const auto line = read_option_line(place.line_text);
            std::string_view value = line ? line->default_value : "";
            if (value.ends_with('f')) value.remove_suffix(1);
            return parse_number(value);
        };
        if (number_in(second) && number_in(second) == number_in(diagnostic.related[0].place))
            diagnostic.help = "Iris compares them as text; spell the number the same way in each";
        // A block of options was copied, and one copy has changed since.
        diagnostic.cause =
            fmt::format("the defaults in {} and {}", second.file, diagnostic.related[0].place.file);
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

/// The value and those that the profiles give it.
std::string values_in_use(const Pack& pack, const LooseDeclaration& declaration) {
    std::vector<std::string> values = {std::string(declaration.value)};
    for (const Profile& profile : pack.profiles) {
        for (const auto& [name, value] : profile.values) {
            if (name == declaration.name) add_once(values, value);
        }
    }
    std::ranges::stable_sort(values, {},
                             [](const std::string& value) { return parse_number(value); });
    return join(values, " ");
}

/// Rewrites the line in the nearest form that Iris takes for an option.
void offer_option_line(Diagnostic& diagnostic, const Pack& pack) {
    const Place& place = diagnostic.place;
    const std::string_view line = place.line_text;
    const LooseDeclaration declaration = *read_loose_declaration(line);
    const auto& [name, value, comment, is_constant, is_commented_out] = declaration;
    const auto offer = [&](std::string title, std::string_view part, const std::string& text,
                           Safety safety) {
        std::string mended(line);
        mended.replace(part.data() - line.data(), part.size(), text);
        if (!read_option_line(mended)) return;
        diagnostic.offer(std::move(title), {{on_line_of(place, part), text}}, safety);
    };
    if (comment.starts_with("/*") && comment.ends_with("*/")) {
        offer("change the comment to `//`", comment,
              fmt::format("// {}", trim(comment.substr(2, comment.size() - 4))), Safety::Safe);
    } else if (value.ends_with(';')) {
        offer("remove the `;`", value.substr(value.size() - 1), "", Safety::Safe);
    } else if (const auto point = value.find('.');
               parse_number(value) && (value.ends_with('.') || value.starts_with("-."))) {
        offer("write a digit on each side of the point", value.substr(point, 1),
              value.ends_with('.') ? ".0" : "0.", Safety::Safe);
    } else if (!value.empty()) {
        // Only the author knows which other values make sense.
        diagnostic.help = contains(comment, '[') ? "" : "add a list";
        offer(
            "add a list of values", comment.substr(comment.size()),
            fmt::format("{} [{}]", comment.empty() ? " //" : "", values_in_use(pack, declaration)),
            Safety::Unsafe);
    } else if (read_option_line(line)) {
        diagnostic.cause = "switches that nothing tests with #ifdef";
        const bool is_read = pack.read_names().in_code(Symbol::intern(name)) ||
                             pack.read_names().in_properties(name);
        diagnostic.help = is_read ? "an empty `#ifdef` is enough" : "no code reads it either";
        if (is_read) {
            // A properties file then sees it too, which may switch a program off.
            diagnostic.offer("add an empty `#ifdef`",
                             {add_line_below(place, fmt::format("#ifdef {}", name))},
                             pack.read_names().in_properties(name) ? Safety::Unsafe : Safety::Safe);
            diagnostic.fix.edits[0].text += add_line_below(place, "#endif").text;
        } else {
            diagnostic.offer("take it out of the menu", edits_to_hide(pack, name), Safety::Unsafe);
        }
    }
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
            // One habit has one reason, apart from the name or value that it quotes.
            const std::string reason = why_not_an_option(*declaration);
            diagnostics.back().cause = "unseen options: " + reason.substr(0, reason.find('`'));
            offer_option_line(diagnostics.back(), pack);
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
