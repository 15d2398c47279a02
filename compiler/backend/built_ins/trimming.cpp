#include "compiler/backend/built_ins/trimming.h"

#include <algorithm>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

constexpr auto is_of_word = [](char c) { return is_word_character(c); };

std::string_view last_word(std::string_view text) {
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    const auto start = std::find_if_not(text.rbegin(), text.rend(), is_of_word).base();
    return {start, text.end()};
}

template <typename IsEnd>
std::string_view up_to(std::string_view text, IsEnd is_end) {
    return {text.begin(), std::find_if(text.begin(), text.end(), is_end)};
}

/// Takes the first declaration from `text`, with its `;`.
std::string_view take_declaration(std::string_view& text) {
    std::size_t end = std::min(text.find(';'), text.size());
    // The members of a block end in `;` too. A prototype, the usual case, needs no search.
    if (end != 0 && text[end - 1] != ')' && has_text(text.substr(0, end), "{"))
        end = text.find(';', text.find('}'));
    const std::string_view declaration = text.substr(0, std::min(end, text.size()) + 1);
    text.remove_prefix(declaration.size());
    return declaration;
}

bool is_opaque_type(std::string_view word) {
    return has_text(word, "sampler") || has_text(word, "image") || has_text(word, "texture");
}

}  // namespace

std::string trim_declarations(std::string_view text,
                              const std::function<bool(std::string_view)>& is_wanted) {
    const auto is_needed = [&](std::string_view declaration) {
        if (!declaration.ends_with(");") || has_text(declaration, "=")) {
            const std::string_view name = last_word(
                up_to(declaration, [](char c) { return c == '=' || c == '[' || c == ';'; }));
            return has_text(declaration, "{") || !name.starts_with("gl_") || is_wanted(name);
        }
        const std::size_t open = declaration.find('(');
        const std::string_view name = last_word(declaration.substr(0, open));
        if (!is_wanted(name)) return false;
        // Every function has its sampler or image first.
        const std::string_view first =
            last_word(up_to(declaration, [](char c) { return c == ',' || c == ')'; }));
        return !is_opaque_type(first) || is_wanted(first);
    };
    std::string kept;
    while (!text.empty()) {
        const std::string_view declaration = take_declaration(text);
        if (is_needed(declaration)) kept += declaration;
    }
    return kept;
}

std::string trim_macros(std::string_view text,
                        const std::function<bool(std::string_view)>& is_wanted) {
    // glslang misreads the `#version` after an empty text.
    std::string kept = "\n";
    for (const std::string_view line : split(text, '\n')) {
        std::string_view rest = line;
        if (!consume(rest, "#define ") || is_wanted(up_to(rest, std::not_fn(is_of_word))))
            (kept += line) += '\n';
    }
    return kept;
}

void for_each_word(std::string_view text, const std::function<void(std::string_view)>& visit) {
    for (auto start = text.begin(); start != text.end();) {
        start = std::find_if(start, text.end(), is_of_word);
        const auto end = std::find_if_not(start, text.end(), is_of_word);
        if (start != end && !is_digit(*start)) visit({start, end});
        start = end;
    }
}

}  // namespace shaderpack
