#include "editors/lsp/hover.h"

#include <algorithm>

#include <fmt/core.h>

#include "compiler/source/text.h"
#include "compiler/syntax/built_ins.h"
#include "compiler/syntax/signatures.h"
#include "editors/lsp/glossary.h"
#include "editors/lsp/loader_words.h"
#include "editors/lsp/referent.h"
#include "editors/lsp/signature_help.h"

namespace shaderpack::lsp {
namespace {

constexpr std::size_t most_definitions_shown = 6;
constexpr std::size_t most_lines_shown = 12;

/// Fenced so that nothing in it can end the block.
std::string code_block(std::string_view language, std::span<const std::string> lines) {
    const std::string code = join(lines, "\n");
    std::string fence = "```";
    while (has_text(code, fence)) fence += '`';
    return fmt::format("{0}{1}\n{2}\n{0}", fence, language, code);
}

std::string as_markdown_text(std::string_view text) {
    std::string escaped;
    for (const char c : printable(text)) {
        if (contains(std::string_view("\\`*_[]<>&!~|"), c)) escaped += '\\';
        escaped += c;
    }
    return escaped;
}

/// A definition's line, with the comment above it and the lines that continue it.
std::string excerpt_at(Analysis& analysis, const Span& span) {
    const auto& lines = analysis.texts.get(span.file).index.lines();
    const auto is_comment = [](std::string_view line) {
        return trim(line).starts_with("//") && !has_text(line, "#define");
    };
    const std::size_t line = span.range.start.line;
    std::size_t first = line;
    while (first > 0 && line - first < most_lines_shown && is_comment(lines[first - 1])) --first;
    std::vector<std::string> shown;
    std::ptrdiff_t open_brackets = 0;
    for (std::size_t at = first; at < std::min(lines.size(), line + most_lines_shown); ++at) {
        std::string_view text = trim(lines[at]);
        if (text.ends_with('{')) text = trim(text.substr(0, text.size() - 1));
        shown.push_back((at > line ? "    " : "") + printable(text));
        if (at < line) continue;
        const std::string_view code = text.substr(0, text.find("//"));
        open_brackets +=
            std::count(code.begin(), code.end(), '(') - std::count(code.begin(), code.end(), ')');
        if (open_brackets <= 0 && !text.ends_with('\\')) break;
    }
    return join(shown, "\n");
}

void add_excerpts(Analysis& analysis, const std::vector<Span>& spans, std::string_view language,
                  std::vector<std::string>& parts) {
    std::vector<std::string> excerpts;
    for (const Span& span : spans) add_once(excerpts, excerpt_at(analysis, span));
    if (excerpts.empty()) return;
    const std::size_t shown = std::min(excerpts.size(), most_definitions_shown);
    parts.push_back(code_block(language, std::span(excerpts).first(shown)));
    if (shown < excerpts.size())
        parts.push_back(fmt::format("And {} more.", excerpts.size() - shown));
}

std::string describe_option(const Option& option, const Revision& revision) {
    std::vector<std::string> by_profile;
    for (const Profile& profile : revision.pack.profiles) {
        const Settings settings = with_profile({}, profile, revision.pack.options);
        if (const auto value = value_of(option, settings); value != option.default_value)
            by_profile.push_back(fmt::format("{} in {}", value, profile.name));
    }
    std::string settings = revision.describe_settings();
    std::erase(settings, '`');
    std::string text =
        fmt::format("An option: {} under {}.",
                    value_of(option, revision.setup().configuration.settings), settings);
    if (!by_profile.empty()) {
        text += fmt::format(" It is {} by default, and {}.", option.default_value,
                            list_in_words(by_profile));
    }
    return as_markdown_text(text);
}

void add_built_in(std::string_view name, std::vector<std::string>& parts) {
    if (const std::string_view meaning = name.starts_with("gl_") ? meaning_of(name) : "";
        !meaning.empty())
        parts.emplace_back(meaning);
    const std::string_view core = core_name(name);
    std::vector<std::string> lines;
    for (const CallForm& form : built_in_forms(core)) lines.push_back(form.text(core));
    if (lines.empty()) return;
    parts.push_back(code_block("glsl", lines));
    parts.emplace_back(find_built_in_function(core)->meaning);
    if (has_text(lines[0], "genType"))
        parts.emplace_back("`genType` is `float`, `vec2`, `vec3` or `vec4`.");
    if (core != name) parts.push_back(fmt::format("`{}` is an older name of `{}`.", name, core));
}

/// A pack may use one of the loader's words for something of its own.
bool applies(const LoaderWord& word, const Referent& referent, const Cursor& cursor) {
    if (word.kind == LoaderWord::Kind::PropertyKey)
        return cursor.kind == FileKind::Properties && key_at(cursor) == word.name;
    if (word.name != referent.name || referent.meaning.is_local) return false;
    if (word.kind == LoaderWord::Kind::Directive || word.kind == LoaderWord::Kind::Format)
        return cursor.kind == FileKind::Glsl || referent.is_code;
    if (word.kind != LoaderWord::Kind::Uniform) return referent.is_code;
    if (cursor.kind != FileKind::Glsl) return referent.is_code && key_at(cursor).empty();
    return referent.meaning.is_uniform ||
           (referent.is_code && referent.meaning.definitions.empty() &&
            !contains(built_in_functions(), word.name));
}

}  // namespace

Json hover(Analysis& analysis, const Cursor& cursor, const Abilities& abilities) {
    const Referent referent(analysis, cursor);
    std::vector<std::string> parts;
    std::vector<Span> in_glsl;
    std::vector<Span> in_properties;
    for (const Location place : referent.meaning.definitions)
        in_glsl.push_back(analysis.texts.span_of(place, 0));
    for (const Mention& mention : referent.mentions) {
        if (mention.is_definition &&
            kind_of_file(analysis.pack, mention.span.file) != FileKind::Toml)
            in_properties.push_back(mention.span);
    }
    add_excerpts(analysis, in_glsl, "glsl", parts);
    add_excerpts(analysis, in_properties, "properties", parts);
    if (referent.option != nullptr)
        parts.push_back(describe_option(*referent.option, *analysis.revision));
    for (const LoaderWord& word : loader_words(analysis.pack)) {
        if (!applies(word, referent, cursor)) continue;
        const std::string declaration =
            code_block(word.kind == LoaderWord::Kind::PropertyKey ? "properties" : "glsl",
                       {&word.declaration, 1});
        if (!word.declaration.empty() && in_glsl.empty()) parts.push_back(declaration);
        parts.push_back(word.note);
    }
    if (cursor.kind == FileKind::Glsl && referent.is_code && !referent.meaning.is_local &&
        !referent.meaning.is_uniform)
        add_built_in(referent.name, parts);
    if (parts.empty()) return nullptr;
    return {{"contents", markup(join(parts, "\n\n"), abilities.markdown_hover)},
            {"range", cursor.text->index.range_of(cursor.word)}};
}

}  // namespace shaderpack::lsp
