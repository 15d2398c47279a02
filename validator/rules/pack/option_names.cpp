#include "validator/rules/pack/option_names.h"

#include <algorithm>

#include <fmt/core.h>

#include "compiler/findings/edits.h"
#include "compiler/pack/menu.h"
#include "compiler/pack/option_line.h"
#include "compiler/source/text.h"
#include "validator/rules/pack/wording.h"

namespace shaderpack {
namespace {

std::string_view take_word(std::string_view& text) {
    text = trim(text);
    const std::string_view word(text.begin(),
                                std::find_if_not(text.begin(), text.end(), is_word_character));
    text.remove_prefix(word.size());
    return word;
}

/// Whether Iris would read a line of this form as an option.
bool is_option_line(const std::string& line) {
    return read_option_line(line).has_value();
}

}  // namespace

bool is_unseen_option(const Diagnostics& diagnostics, std::string_view name) {
    return std::ranges::any_of(diagnostics, [&](const Diagnostic& each) {
        return each.rule == Rule::UnseenOption && text_at(each.place) == name;
    });
}

bool is_dropped_option(const Pack& pack, std::string_view name) {
    const auto ambiguous = pack.options.ambiguous();
    return std::any_of(ambiguous.begin(), ambiguous.end(),
                       [&](const AmbiguousOption& option) { return option.name.text() == name; });
}

std::optional<LooseDeclaration> read_loose_declaration(std::string_view line) {
    LooseDeclaration declaration;
    line = trim(line);
    declaration.is_commented_out = line.starts_with("//");
    line = trim(line.substr(std::min(line.find_first_not_of('/'), line.size())));
    declaration.is_constant = consume(line, "const ");
    if (declaration.is_constant) {
        take_word(line);
    } else if (!consume(line, "#define")) {
        return std::nullopt;
    }
    declaration.name = take_word(line);
    if (declaration.name.empty() || line.starts_with('(')) return std::nullopt;
    const std::size_t comment = std::min({line.find("//"), line.find("/*"), line.size()});
    declaration.comment = line.substr(comment);
    std::string_view value = trim(line.substr(0, comment));
    if (declaration.is_constant && !consume(value, "=")) return std::nullopt;
    declaration.value = trim(declaration.is_constant ? value.substr(0, value.find(';')) : value);
    return declaration;
}

std::string why_not_an_option(const LooseDeclaration& declaration) {
    const auto& [name, value, comment, is_constant, is_commented_out] = declaration;
    const bool is_switch = is_constant ? value == "true" || value == "false" : value.empty();
    if (is_constant && !is_option_line(fmt::format("const int {} = 0; // []", name)))
        return "only Iris's own constants can be options; use `#define`";
    if (comment.starts_with("/*")) return "only a `//` comment may follow it";
    if (is_commented_out && (is_constant || !is_switch)) return "it is commented out";
    if (is_switch) return fmt::format("no line is exactly `#ifdef {0}` or `#ifndef {0}`", name);
    if (!is_option_line(fmt::format("#define A {} // []", value)))
        return fmt::format("its value must be one word or a plain number such as `-0.5`, not `{}`",
                           value);
    return "it has no list of values in a comment, such as `// [1 2 3]`";
}

std::string_view why_word_is_cut_wrongly(std::string_view word) {
    if (contains(word, '\t')) return "Iris separates names at spaces, not at tabs";
    return word.starts_with('#')
               ? "Iris does not preprocess this entry, and a comment cannot stand inside it"
               : "";
}

Diagnostic describe_unknown_option(const Pack& pack, const LocatedText& list, std::string_view name,
                                   const char* effect) {
    const std::string cause(why_word_is_cut_wrongly(name));
    Diagnostic diagnostic = warning(Rule::UnknownOption, list.place_of(name, pack.sources),
                                    Message("`{}` is not an option, so {}", name, effect), cause);
    if (contains(name, '\t') && !name.starts_with('#')) {
        const std::vector<std::string_view> words = split_words(name);
        const std::string spaced = join(std::vector<std::string>(words.begin(), words.end()), " ");
        const bool ends_line = text_after(diagnostic.place).starts_with('\\');
        diagnostic.offer("change the tabs to spaces",
                         replace_word(diagnostic.place, name, spaced + (ends_line ? " " : "")),
                         Safety::Safe);
        diagnostic.cause = "tabs between names";
    }
    if (!cause.empty()) return diagnostic;
    Suggestion suggestion(name);
    for (const Option& option : pack.options.all()) suggestion.consider(option.name.text());
    // A list that has the right name too meant something else.
    if (suggestion.best().empty() || has_another_start(name, suggestion.best()) ||
        !find_whole_word(list.text(), suggestion.best()).empty())
        return diagnostic;
    return with_suggestion(diagnostic, suggestion);
}

bool is_gone_from_code(const Pack& pack, std::string_view name) {
    return std::ranges::all_of(pack.graph.files(), [&](const GraphFile& file) {
        return !file.incomplete && find_whole_word(file.source->text(), name).empty();
    });
}

void offer_to_drop(Diagnostic& diagnostic, const Pack& pack, std::string_view name,
                   std::vector<Edit> edits) {
    if (!diagnostic.help.empty()) return;
    diagnostic.cause = "names of options that are gone";
    // If the code still has the name, it is the option that needs mending.
    diagnostic.offer("take the name out", std::move(edits),
                     is_gone_from_code(pack, name) ? Safety::Safe : Safety::Unsafe);
}

std::string english_labels(const Pack& pack) {
    for (const std::string_view path : pack.files.below("shaders/lang")) {
        if (to_lower(path) == "shaders/lang/en_us.lang") return pack.files.read_text(path);
    }
    return "";
}

std::vector<Edit> edits_to_hide(const Pack& pack, std::string_view name) {
    std::vector<Edit> edits;
    for (const Property& entry : pack.raw_properties.entries) {
        const std::string_view key = entry.key.text();
        if (key != "screen" && !key.starts_with("screen.")) continue;
        for (const std::string_view word : list_words(entry)) {
            if (word != name) continue;
            // The buttons after it keep their places.
            for (Edit& edit :
                 replace_word(entry.value.place_of(word, pack.sources), word, "<empty>"))
                edits.push_back(std::move(edit));
        }
    }
    return edits;
}

std::vector<const Option*> adjustable_options(const Pack& pack) {
    const Menu menu(pack);
    std::vector<const Option*> options;
    for (const Option& option : pack.options.all()) {
        if (!option.is_constant && menu.offers(option.name.text()) &&
            (option.is_boolean || option.values.size() > 1))
            options.push_back(&option);
    }
    std::ranges::sort(options, {}, [](const Option* option) { return option->declarations[0]; });
    return options;
}

Fact quoted_options(std::span<const Option* const> options) {
    std::vector<std::string_view> names;
    for (const Option* option : options) add_once(names, option->name.text());
    return quoted_names(names);
}

Diagnostic about_options(const Pack& pack, std::span<const Option* const> options,
                         Diagnostic diagnostic) {
    diagnostic.place =
        pack.sources.place(options[0]->declarations[0], options[0]->name.text().size());
    return diagnostic;
}

}  // namespace shaderpack
