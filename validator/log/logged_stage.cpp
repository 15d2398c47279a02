#include "validator/log/logged_stage.h"

#include <algorithm>

#include "compiler/findings/edits.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

std::vector<std::string> words_in(std::string_view name) {
    std::string spaced = to_lower(name);
    std::ranges::replace_if(
        spaced, [](char c) { return c < 'a' || c > 'z'; }, ' ');
    const std::vector<std::string_view> words = split_words(spaced);
    return {words.begin(), words.end()};
}

/// Iris names a program for what it draws, in words that have changed between releases.
const Draw* likeliest_draw(const LoggedFailure& failure) {
    const std::string_view name = failure.name;
    const auto named = parse_program_name(name, failure.stage.value_or(Stage::Fragment));
    if (named && !named->draws_geometry) return nullptr;
    // The words of these would mislead.
    for (const auto& [logged, own] : {std::pair("sps", "flame"),
                                      {"entities_eyes_trans", "entities_eyes"},
                                      {"ie_compat", "machine"},
                                      {"ie_compat_shadow", "shadow_machine"},
                                      {"shadow_entities_cutout", "shadow_entities"},
                                      {"shadow_tex", "shadow_textured"},
                                      {"iris:sodium-shader-shadow", "shadow_solid"},
                                      {"iris:sodium-shader-terrain", "terrain_solid"}}) {
        if (to_lower(name) == logged) return find_named(draws(), own);
    }
    std::vector<std::string> words = words_in(name);
    for (const auto& [word, meaning] : {std::pair("be", "block"),
                                        {"trans", "translucent"},
                                        {"dh", "distant"},
                                        {"sodium", "terrain"}}) {
        if (contains(words, word)) words.emplace_back(meaning);
    }
    const Draw* best = nullptr;
    std::ptrdiff_t best_score = 0;
    for (const Draw& draw : draws()) {
        const std::vector<std::string> own = words_in(draw.name);
        if (contains(own, "shadow") != contains(words, "shadow")) continue;
        std::ptrdiff_t score = draw.program == name ? 4 : 0;
        for (const std::string& word : own) score += contains(words, word) ? 4 : -1;
        for (const std::string& word : words_in(draw.program))
            score += word != "gbuffers" && contains(words, word) && !contains(own, word) ? 4 : 0;
        if (score > best_score) std::tie(best, best_score) = std::pair(&draw, score);
    }
    return best;
}

/// The token that a message with no name in it is about.
Symbol keyword_in(const DriverMessage& error) {
    const std::string text = to_lower(error.text);
    if (has_text(text, "unexpected ") && !has_text(text, " at token ")) {
        const std::string_view rest = std::string_view(text).substr(text.find("unexpected ") + 11);
        const Symbol word = Symbol::intern(
            std::string_view(rest.begin(), std::ranges::find_if_not(rest, is_word_character)));
        if (word && word.kind() != SymbolKind::Identifier) return word;
    }
    return has_text(text, "return") ? "return"_k : Symbol();
}

/// Part of an argument's type, where its spelling shows that; else empty.
std::string_view evident_type(std::span<const Symbol> argument) {
    if (argument.size() == 1 && argument[0].is_number())
        return argument[0].kind() == SymbolKind::Float ? "float" : "int";
    const bool is_vector = argument.size() > 3 && argument.back() == ")"_k &&
                           contains(std::array{"vec2", "vec3", "vec4"}, argument[0].text());
    return is_vector ? "vec" : "";
}

/// Whether a call, from the function's name on, can be the one whose types an error quotes, as in
/// "clamp(int, int, int)".
bool fits_quoted_types(std::span<const Symbol> call, const DriverMessage& error) {
    const std::size_t start = error.text.find(error.subject + '(');
    if (error.subject.empty() || start == std::string::npos) return true;
    std::string_view quoted = std::string_view(error.text).substr(start + error.subject.size() + 1);
    const auto types = split(quoted.substr(0, quoted.find(')')), ',');
    if (call.size() < 3 || call[1] != "("_k) return false;
    std::size_t count = 0;
    for (std::size_t at = 2, first = 2, depth = 0; at < call.size(); ++at) {
        if (depth == 0 && (call[at] == ","_k || call[at] == ")"_k)) {
            if (count < types.size() &&
                !has_text(types[count], evident_type(call.subspan(first, at - first))))
                return false;
            count += at > first ? 1 : 0;
            if (call[at] == ")"_k) break;
            first = at + 1;
        } else if (call[at] == "("_k) {
            ++depth;
        } else if (call[at] == ")"_k) {
            --depth;
        }
    }
    return count == types.size();
}

}  // namespace

std::pair<const Program*, Patch> find_logged_program(const LoggedFailure& failure,
                                                     const Configuration& configuration,
                                                     const ProgramSet& set) {
    for (const Program& program : set.programs) {
        if (program.name == failure.name && !program.patches.empty() &&
            (!failure.stage || program.is_compute() == (failure.stage == Stage::Compute)))
            return {&program, program.patches[0]};
    }
    const Draw* draw = likeliest_draw(failure);
    const Program* program = draw != nullptr ? set.resolve(draw->program) : nullptr;
    if (program == nullptr || program->patches.empty()) return {};
    const Patch patch = patch_for(*draw, *program, configuration);
    return {program, contains(program->patches, patch) ? patch : program->patches[0]};
}

bool may_be_logged(const LoggedFailure& failure, const Program& program) {
    if (failure.name.empty() || failure.name == program.name) return true;
    const Draw* draw = likeliest_draw(failure);
    std::string_view name = draw != nullptr ? draw->program : "";
    while (!name.empty() && name != program.name)
        name = find_named(geometry_programs(), name)->fallback;
    return !name.empty();
}

std::vector<LoggedStage> LoggedStage::of(const LoggedFailure& failure,
                                         const Configuration& configuration, const ProgramSet& set,
                                         Frontend& frontend) {
    const auto [program, patch] = find_logged_program(failure, configuration, set);
    if (program == nullptr || program->is_incomplete()) return {};
    Diagnostics reported_by_check;
    std::vector<LoggedStage> stages;
    for (StageTree& tree : frontend.lower(frontend.parse(configuration, *program), configuration,
                                          *program, patch, reported_by_check)) {
        if (!failure.stage || failure.stage == tree.stage)
            stages.push_back({std::move(tree), *program, configuration.pack->sources});
    }
    // Most of a program is in its last stage.
    std::ranges::reverse(stages);
    return stages;
}

LoggedStage::LoggedStage(StageTree lowered, const Program& owner, const SourceMap& map)
    : tree(std::move(lowered)), program(&owner), sources(&map), lines_(printed_lines(tree)) {}

const Token* LoggedStage::written_at(Site site) const {
    const std::uint32_t origin = tree.items[site.item].origin(site.token);
    return origin == no_index ? nullptr : &tree.source->tokens[origin];
}

std::optional<std::ptrdiff_t> LoggedStage::offset(const DriverMessage& error,
                                                  const Place& place) const {
    const auto is_there = [&](Location location) {
        if (!location) return false;
        const SourceFile& file = sources->file_at(location);
        const std::size_t line_start = place.offset - text_before(place).size();
        return location.offset - file.start().offset - line_start <= place.line_text.size() &&
               file.path() == place.file;
    };
    std::optional<std::ptrdiff_t> least;
    for (std::size_t index = 0; index < lines_.size(); ++index) {
        const auto& [item, tokens] = lines_[index];
        for (std::uint32_t at = tokens.begin; at < tokens.end; ++at) {
            const Token* token = written_at({item, at});
            if (token == nullptr ||
                !(is_there(token->location) || is_there(tree.source->site_of(*token))))
                continue;
            const std::ptrdiff_t apart = std::ptrdiff_t(index + 1) - std::ptrdiff_t(error.line);
            if (!least || std::abs(apart) < std::abs(*least)) least = apart;
        }
    }
    return least;
}

std::vector<LoggedStage::Sighted> LoggedStage::suspects_for(const DriverMessage& error) const {
    const Symbol named = error.subject.empty() || has_text(error.text, "cast from")
                             ? keyword_in(error)
                             : Symbol::intern(error.subject);
    const bool is_about_offset = has_text(error.text, "offset");
    const bool is_about_value = has_text(error.text, "initializer");
    std::vector<Sighted> suspects;
    for (std::size_t index = 0; index < lines_.size(); ++index) {
        const auto& [item, tokens] = lines_[index];
        if (item == no_index) continue;
        const std::span<const Symbol> symbols = tree.items[item]->tokens;
        if (is_about_value && !contains(symbols.first(tokens.end).subspan(tokens.begin), "="_k))
            continue;
        for (std::uint32_t at = tokens.begin; at < tokens.end; ++at) {
            const auto rest = symbols.subspan(at);
            const Token* token = written_at({item, at});
            if (token == nullptr) continue;
            // The player's Iris may not rename what ours does.
            const bool is_named =
                (rest[0] == named || token->symbol == named) && fits_quoted_types(rest, error);
            const std::string_view word = rest[0].text();
            if (!is_named &&
                !(is_about_offset && word.starts_with("tex") && word.ends_with("Offset")))
                continue;
            suspects.push_back({std::ptrdiff_t(index + 1), {item, at}});
            break;
        }
    }
    return suspects;
}

std::vector<LoggedStage::Placing> LoggedStage::place(std::span<const DriverMessage> errors) const {
    // As far off as the code that Iris adds can put a line.
    constexpr std::ptrdiff_t slack = 12;
    std::vector<std::vector<Sighted>> suspects;
    for (const DriverMessage& error : errors) suspects.push_back(suspects_for(error));
    // A driver refuses a reserved word where it first meets it.
    const bool is_reserved = rule_for(errors[0]) == Rule::ReservedName ||
                             errors[0].subject == "sample" || keyword_in(errors[0]) == "sample"_k;
    if (is_reserved && !suspects[0].empty()) suspects[0].resize(1);
    const auto line_of = [&](std::size_t error) { return std::ptrdiff_t(errors[error].line); };

    // The shift that puts the most errors on their names, and of those the least.
    std::pair<std::ptrdiff_t, std::ptrdiff_t> best_rank;
    std::ptrdiff_t shift = 0;
    for (std::size_t anchor = 0; anchor < errors.size(); ++anchor) {
        for (const Sighted& suspect :
             line_of(anchor) > 0 ? std::span(suspects[anchor]) : std::span<Sighted>()) {
            const std::ptrdiff_t tried = suspect.line - line_of(anchor);
            std::vector<std::ptrdiff_t> met;
            for (std::size_t each = 0; each < errors.size(); ++each) {
                if (std::ranges::count(suspects[each], line_of(each) + tried, &Sighted::line) > 0)
                    add_once(met, line_of(each));
            }
            if (const std::pair rank(std::ssize(met), -std::abs(tried)); rank > best_rank)
                std::tie(best_rank, shift) = std::pair(rank, tried);
        }
    }

    std::vector<Placing> placings;
    for (std::size_t each = 0; each < errors.size(); ++each) {
        const std::ptrdiff_t line = line_of(each) > 0 ? line_of(each) + shift : 0;
        const auto apart = [&](const Sighted& suspect) { return std::abs(suspect.line - line); };
        Placing& placing = placings.emplace_back();
        if (const auto nearest = std::ranges::min_element(suspects[each], {}, apart);
            nearest != suspects[each].end()) {
            const auto rivals = std::ranges::count_if(suspects[each], [&](const Sighted& other) {
                return apart(other) <= std::abs(shift) + slack;
            });
            const bool is_alone =
                suspects[each].size() == 1 || (line > 0 && rivals == 1 && std::abs(shift) <= slack);
            placing = {nearest->site, is_alone || (best_rank.first > 2 && apart(*nearest) == 0),
                       int(line > 0 ? apart(*nearest) + std::abs(shift) : 0)};
            continue;
        }
        // Any name that is found counts for more than a line's number alone.
        for (std::ptrdiff_t at = std::min(line, std::ssize(lines_));
             at > 0 && at <= std::ssize(lines_) && placing.site.item == no_index; ++at) {
            const auto& [item, tokens] = lines_[at - 1];
            if (item != no_index && written_at({item, tokens.begin}) != nullptr)
                placing.site = {item, tokens.begin};
        }
        placing.doubt = nameless_doubt * (line <= std::ssize(lines_) ? 1 : 2);
    }
    return placings;
}

std::optional<Rule> rule_for(const DriverMessage& error) {
    constexpr std::pair<std::string_view, Rule> phrases[] = {
        {"undefined variable", Rule::UndeclaredName},
        {"undeclared", Rule::UndeclaredName},
        {"no function with name", Rule::UndeclaredName},
        {"ambiguous", Rule::AmbiguousCall},
        {"overloaded function", Rule::NoMatchingFunction},
        {"no matching function", Rule::NoMatchingFunction},
        {"actual parameter", Rule::NoMatchingFunction},
        {"parameters in function call", Rule::NoMatchingFunction},
        {"redefin", Rule::Redefinition},
        {"redeclar", Rule::Redefinition},
        {"conflicts with previous", Rule::Redefinition},
        {"already", Rule::Redefinition},
        {"constant", Rule::NotConstant},
        {"in #if", Rule::DecimalCondition},
        {"#endif", Rule::MalformedDirective},
        {"syntax error", Rule::SyntaxError},
        {"unexpected token", Rule::SyntaxError},
        {"no viable alternative", Rule::SyntaxError},
        {"mismatched input", Rule::SyntaxError},
        {"reserved word", Rule::ReservedName},
        {"after a type specifier", Rule::ReservedName},
        {"missing", Rule::SyntaxError},
        {"swizzle", Rule::InvalidMember},
        {"not member", Rule::InvalidMember},
        {"cast", Rule::TypeMismatch},
        {"convert", Rule::TypeMismatch},
        {"operand", Rule::TypeMismatch},
        {"incompatible", Rule::TypeMismatch},
        {"constructor", Rule::TypeMismatch},
        {"return", Rule::TypeMismatch},
        {"sampler", Rule::TooManySamplers},
    };
    const std::string text = to_lower(error.text);
    for (const auto& [phrase, rule] : phrases) {
        if (has_text(text, phrase)) return rule;
    }
    return std::nullopt;
}

}  // namespace shaderpack
