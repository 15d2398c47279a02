#include "compiler/syntax/written_code.h"

#include <algorithm>

#include "compiler/findings/edits.h"
#include "compiler/preprocess/origin.h"
#include "compiler/source/text.h"

namespace shaderpack {

std::optional<Place> WrittenCode::place_of(std::uint32_t token) const {
    const std::uint32_t origin = token == no_index ? no_index : tree.items[item].origin(token);
    if (origin == no_index) return {};
    const Token& written = tree.source->tokens[origin];
    if (written.expansion != 0 || !written.location) return {};
    Diagnostic pointer;
    point_at(pointer, written, *tree.source, sources);
    return pointer.place;
}

std::vector<Edit> WrittenCode::replace(std::uint32_t token, std::string text) const {
    if (const auto place = place_of(token)) return {{*place, std::move(text)}};
    return {};
}

std::vector<Edit> WrittenCode::remove(std::uint32_t token) const {
    const auto place = place_of(token);
    if (!place) return {};
    const std::string_view after = text_after(*place);
    const std::size_t blanks = std::min(after.find_first_not_of(" \t"), after.size());
    return {{on_line_of(*place, {text_at(*place).data(), place->bytes + blanks})}};
}

std::vector<Edit> WrittenCode::append_to(std::uint32_t token, std::string text) const {
    if (const auto place = place_of(token)) return {insert_after(*place, std::move(text))};
    return {};
}

std::vector<Edit> WrittenCode::make_inout(std::uint32_t parameter) const {
    const Declaration& function = *tree.items[item].syntax;
    const Name& name = function.names_in({parameter, parameter + 1}).front();
    return replace(function.node(name.owner).find_qualifier("out"_k), "inout");
}

std::vector<Edit> WrittenCode::start_with(std::span<const std::string> statements) const {
    const Node body = tree.items[item]->root().first().next();
    const auto brace = body.first() ? place_of(body.token()) : std::nullopt;
    if (!brace || statements.empty()) return {};
    const std::string indent =
        indentation_of(shaderpack::place_of(tree, {item, body.first().first_token()}, sources));
    std::string lines;
    for (const std::string& statement : statements) lines += '\n' + indent + statement;
    return {insert_after(*brace, lines)};
}

std::vector<Edit> WrittenCode::convert(Node value, std::string_view type) const {
    const auto first = place_of(value.first_token());
    const auto last = place_of(value.end_token() - 1);
    if (!first || !last || first->file != last->file) return {};
    const Node number =
        value.kind() == NodeKind::Prefix && value.symbol() == "-"_k ? value.first() : value;
    const std::string_view digits = text_at(*last);
    const bool is_plain = number.kind() == NodeKind::Literal && parse_integer(digits) &&
                          (digits == "0" || digits[0] != '0');
    if (is_plain && (type == "float" || (type == "uint" && number == value)))
        return {insert_after(*last, type == "float" ? ".0" : "u")};
    return {insert_before(*first, std::string(type) + '('), insert_after(*last, ")")};
}

std::string core_lookup_name(std::string_view name) {
    std::string core(name);
    for (const std::string_view part :
         {"1D", "2DRect", "2DArray", "2D", "3D", "Cube", "ARB", "EXT"}) {
        if (const std::size_t at = core.find(part); at != std::string::npos)
            core.erase(at, part.size());
    }
    return core;
}

void offer_core_lookup(Diagnostic& diagnostic, std::string_view name) {
    // The old shadow lookups give a vector, and the new ones a number.
    if (text_at(diagnostic.place) != name || name.starts_with("shadow")) return;
    diagnostic.offer(core_lookup_name(name), Safety::Safe);
}

void offer_free_name(Diagnostic& diagnostic) {
    const std::string_view name = text_at(diagnostic.place);
    std::string changed(name);
    changed.erase(std::unique(changed.begin(), changed.end(),
                              [](char a, char b) { return a == '_' && b == '_'; }),
                  changed.end());
    diagnostic.offer_renaming(name, changed == name ? changed + "Value" : changed);
}

std::string zero_of(const ValueType& type) {
    const std::string name = name_of(type);
    if (name.empty() || type.array_depth > 0 || type.members || type.opaque) return {};
    const char* zero = type.scalar == Scalar::Bool   ? "false"
                       : type.scalar == Scalar::Uint ? "0u"
                       : type.is_integer()           ? "0"
                                                     : "0.0";
    return type.size == 1 && !name.ends_with("_t") ? zero : fmt::format("{}({})", name, zero);
}

}  // namespace shaderpack
