#include "editors/lsp/swatches.h"

#include <algorithm>
#include <cmath>

#include "compiler/source/text.h"

namespace shaderpack::lsp {
namespace {

constexpr const char* channels[] = {"red", "green", "blue", "alpha"};

struct Swatch {
    Range range;
    std::vector<double> values;  ///< From 0 to 1.
    bool is_in_bytes = false;
};

bool speaks_of_color(Symbol word) {
    static const auto parts = split_words("color colour tint albedo rgb");
    static const auto endings = split_words("col light sky fog glow emission ambient");
    const std::string name = word.kind() == SymbolKind::Identifier ? to_lower(word.text()) : "";
    return std::ranges::any_of(parts,
                               [&](std::string_view part) { return has_text(name, part); }) ||
           std::ranges::any_of(endings,
                               [&](std::string_view ending) { return name.ends_with(ending); });
}

std::vector<Swatch> swatches_in(Analysis& analysis, const std::string& path) {
    std::vector<Swatch> swatches;
    const GraphFile* file = analysis.pack.graph.find(path);
    const std::span<const Token> tokens =
        file != nullptr && file->lexed ? file->lexed->tokens : std::span<const Token>();
    const auto symbol_at = [&](std::size_t at) {
        return at < tokens.size() ? tokens[at].symbol : Symbol();
    };
    bool is_about_color = false;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Symbol token = tokens[at].symbol;
        if (token == ";"_k || token == "{"_k || token == "}"_k ||
            (tokens[at].starts_line && symbol_at(at - 1) == ")"_k))
            is_about_color = false;
        is_about_color = (is_about_color && token != "dot"_sym) || speaks_of_color(token);
        const std::size_t size = token == "vec3"_sym ? 3 : token == "vec4"_sym ? 4 : 0;
        if (size == 0 || symbol_at(at + 1) != "("_k) continue;
        Swatch swatch;
        std::size_t next = at + 1;
        for (; symbol_at(next + 1).is_number() && (next == at + 1 || symbol_at(next) == ","_k);
             next += 2)
            swatch.values.push_back(parse_number(symbol_at(next + 1).text()).value_or(-1));
        if (swatch.values.size() != size || symbol_at(next) != ")"_k) continue;
        swatch.is_in_bytes = symbol_at(next + 1) == "/"_k && symbol_at(next + 2) &&
                             parse_number(symbol_at(next + 2).text()) == 255;
        for (double& value : swatch.values) value /= swatch.is_in_bytes ? 255 : 1;
        if ((!is_about_color && !swatch.is_in_bytes) ||
            std::ranges::any_of(swatch.values, [](double value) { return value < 0 || value > 1; }))
            continue;
        swatch.range = analysis.texts
                           .span_of(tokens[at].location,
                                    tokens[next].location.offset + 1 - tokens[at].location.offset)
                           .range;
        swatches.push_back(std::move(swatch));
    }
    return swatches;
}

}  // namespace

Json find_swatches(Analysis& analysis, const std::string& path) {
    Json list = Json::array();
    for (const Swatch& swatch : swatches_in(analysis, path)) {
        Json color = {{"alpha", 1.0}};
        for (std::size_t i = 0; i < swatch.values.size(); ++i)
            color[channels[i]] = swatch.values[i];
        list.push_back({{"range", swatch.range}, {"color", color}});
    }
    return list;
}

Json present_color(Analysis& analysis, const std::string& path, Range range, const Json& color) {
    for (const Swatch& swatch : swatches_in(analysis, path)) {
        if (swatch.range.start != range.start) continue;
        std::vector<std::string> numbers;
        for (const char* channel : std::span(channels).first(swatch.values.size())) {
            const double value = color.at(channel);
            std::string number =
                fmt::format("{:.3f}", swatch.is_in_bytes ? std::round(value * 255) : value);
            while (number.ends_with('0') && !number.ends_with(".0")) number.pop_back();
            numbers.push_back(std::move(number));
        }
        const std::string text = fmt::format("vec{}({})", numbers.size(), join(numbers, ", "));
        return Json::array(
            {{{"label", text}, {"textEdit", {{"range", range}, {"newText", text}}}}});
    }
    return Json::array();
}

}  // namespace shaderpack::lsp
