#include <fmt/core.h>

#include "compiler/findings/edits.h"
#include "compiler/preprocess/origin.h"
#include "compiler/source/text.h"
#include "validator/rules/glsl/preprocessor_rules.h"

namespace shaderpack {
namespace {

using Kind = Oddity::Kind;

/// The directive on a line, such as "#ifdef".
std::string directive_on(const Place& place) {
    const std::size_t hash = place.line_text.find('#');
    if (hash == std::string::npos) return "#if";
    const std::string_view rest = trim(std::string_view(place.line_text).substr(hash + 1));
    return '#' +
           std::string(rest.begin(), std::find_if_not(rest.begin(), rest.end(), is_word_character));
}

/// The macro on the condition's own line that a token came from; none if it is written there.
Symbol outermost_macro(const Token& token, const Preprocessed& text) {
    Symbol macro;
    for (std::uint32_t id = token.expansion; id != 0; id = text.expansions[id - 1].parent)
        macro = text.expansions[id - 1].macro;
    return macro;
}

/// The messages leave out an option's value, so that a fault is one finding under all of them.
std::optional<Diagnostic> describe(const Oddity& oddity, const Preprocessed& text,
                                   const Place& place) {
    const std::string directive = directive_on(place);
    const Symbol macro = outermost_macro(oddity.token, text);
    switch (oddity.kind) {
        case Kind::ErrorDirective:
            return warning(Rule::ErrorDirective, place,
                           Message("`{}` is reached", trim(place.line_text)),
                           "Iris only logs it and carries on; OptiFine fails to load the pack");
        case Kind::DecimalInCondition: {
            Diagnostic diagnostic = warning(
                Rule::DecimalCondition, place,
                Message("`{}` works on whole numbers, and `{}` is a decimal", directive,
                        (macro ? macro : oddity.token.symbol).text()),
                "Iris drops the fraction, so 0.5 counts as 0; OptiFine fails to load the pack");
            diagnostic.cause = "decimals in conditions";
            return diagnostic;
        }
        case Kind::ExtraTokens: {
            Diagnostic diagnostic = warning(
                Rule::ExtraTokens, place, Message("`{}` ignores the rest of this line", directive),
                directive.ends_with("def") && directive != "#undef"
                    ? "it tests one name; for more, write `#if defined A || defined B`"
                    : "");
            diagnostic.cause = "text after " + directive;
            return diagnostic;
        }
        case Kind::StrayDirective:
            return warning(
                Rule::MalformedDirective, place,
                Message("this `{}` has no `#if` to belong to, or follows its `#else`", directive));
        case Kind::UnclosedCondition:
            return warning(Rule::MalformedDirective, place,
                           Message("this `{}` has no `#endif`", directive));
        case Kind::MalformedDirective:
            return warning(Rule::MalformedDirective, place,
                           Message("`{}` cannot be read as a directive here", directive),
                           "Iris drops the line");
        case Kind::BadOperand:
            return warning(
                Rule::MalformedDirective, place,
                Message("the condition of this `{}` cannot be read", directive),
                "Iris takes the unreadable part as 0; a macro with no value needs `defined`");
        case Kind::DivisionByZero:
            return warning(Rule::MalformedDirective, place,
                           Message("the condition of this `{}` divides by zero", directive));
        case Kind::WrongArgumentCount:
            return warning(Rule::MacroArguments, place,
                           Message("the macro `{}` is given the wrong number of arguments",
                                   oddity.token.symbol.text()),
                           "Iris leaves it unexpanded");
        // The front end reports these as errors.
        case Kind::ByteOrderMark:
        case Kind::UnclosedArguments: break;
    }
    return std::nullopt;
}

/// `#if defined A || defined B` for `#ifdef A || B`. Empty if more than names are joined.
std::string with_each_defined(std::string_view code) {
    if (!consume(code, "#ifdef ")) return "";
    const std::vector<std::string_view> words = split_words(code);
    std::string condition = "#if";
    for (std::size_t at = 0; at < words.size(); ++at) {
        const bool is_name = at % 2 == 0;
        if (is_name ? !std::ranges::all_of(words[at], is_word_character)
                    : words[at] != "||" && words[at] != "&&")
            return "";
        condition += fmt::format(" {}{}", is_name ? "defined " : "", words[at]);
    }
    return words.size() % 2 == 1 ? condition : "";
}

void add_remedy(Diagnostic& diagnostic, Kind kind, const SourceFile& file) {
    const Place& place = diagnostic.place;
    const std::string_view line = place.line_text;
    const std::string_view code = trim(line.substr(0, line.find("//")));
    if (code.ends_with(';') && (kind == Kind::ExtraTokens || kind == Kind::BadOperand)) {
        diagnostic.offer("remove the `;`",
                         {remove_word(on_line_of(place, code.substr(code.size() - 1)))},
                         Safety::Safe);
    } else if (const std::string condition = with_each_defined(code);
               kind == Kind::ExtraTokens && !condition.empty()) {
        // The code has never run under the other names.
        diagnostic.offer(fmt::format("change to `{}`", condition),
                         {{on_line_of(place, code), condition}}, Safety::Unsafe);
    } else if (kind == Kind::BadOperand && code == "#elif") {
        diagnostic.help = "it has none, so the branch is never taken; did you mean `#else`?";
        diagnostic.offer("change to `#else`", {{on_line_of(place, code), "#else"}}, Safety::Unsafe);
    } else if (kind == Kind::StrayDirective && code == "#endif") {
        // The `#if` may be what is missing.
        diagnostic.offer("remove the line", {remove_line(place)}, Safety::Unsafe);
    } else if (kind == Kind::UnclosedCondition) {
        // That is where Iris ends it, but it may have been meant to end sooner.
        diagnostic.offer("close it at the end of the file",
                         {insert_after(file.place_of(file.lines().back()), "\n#endif")},
                         Safety::Unsafe);
    } else if (kind == Kind::MalformedDirective && directive_on(place) == "#elseif") {
        diagnostic.offer("#elif");
    } else if (kind == Kind::DecimalInCondition) {
        diagnostic.cause = "the decimal " + diagnostic.message.subjects().back();
    }
}

}  // namespace

void report_oddities(const Preprocessed& text, TextKind kind, const PackOutline& pack,
                     Diagnostics& diagnostics) {
    Location previous;
    for (const Oddity& oddity : text.oddities) {
        const Location location = text.site_of(oddity.token);
        if (!location) continue;
        Diagnostic pointer;
        const bool is_at_directive =
            pack.sources.file_at(location)
                .text()
                .substr(location.offset - pack.sources.file_at(location).start().offset)
                .starts_with('#');
        if (!is_at_directive)
            point_at(pointer, {oddity.token.symbol, location}, text, pack.sources);
        const Place place =
            is_at_directive ? place_of_directive(location, pack.sources) : pointer.place;

        // One line is one fault, though the preprocessor may stumble several times over it.
        const bool repeats_line = previous && diagnostics.back().place.line == place.line &&
                                  diagnostics.back().place.file == place.file;
        std::optional<Diagnostic> diagnostic =
            repeats_line ? std::nullopt : describe(oddity, text, place);
        if (!diagnostic) continue;
        add_remedy(*diagnostic, oddity.kind, pack.sources.file_at(location));
        if (oddity.kind == Kind::DecimalInCondition &&
            has_harmless_decimals({&oddity, text.oddities.data() + text.oddities.size()}, text,
                                  pack.sources)) {
            diagnostic->severity = Severity::Note;
            diagnostic->cause = "harmless decimals";
            diagnostic->help =
                "Iris drops the fraction, which changes nothing for the option's values; OptiFine "
                "fails to load the pack";
        }
        if (kind == TextKind::Glsl && pack.environment.target.can(Capability::DriverPreprocesses))
            diagnostic->severity = Severity::Error;
        diagnostics.push_back(std::move(*diagnostic));
        previous = location;
    }
}

}  // namespace shaderpack
