#include "compiler/findings/edits.h"

#include "compiler/source/text.h"

namespace shaderpack {

std::string indentation_of(const Place& place) {
    return place.line_text.substr(0, place.line_text.find_first_not_of(" \t"));
}

std::string_view text_before(const Place& place) {
    const std::string_view line = place.line_text;
    std::size_t end = 0;
    for (std::uint32_t column = 0; end < line.size(); ++end) {
        if ((line[end] & 0xC0) != 0x80 && ++column >= place.column) break;
    }
    return line.substr(0, end);
}

std::string_view text_at(const Place& place) {
    return std::string_view(place.line_text).substr(text_before(place).size(), place.bytes);
}

std::string_view text_after(const Place& place) {
    return std::string_view(place.line_text)
        .substr(text_before(place).size() + text_at(place).size());
}

Place on_line_of(const Place& place, std::string_view part) {
    const std::string_view before(place.line_text.data(), part.data());
    Place result = place;
    result.column = character_count(before) + 1;
    result.length = character_count(part);
    result.offset = place.offset - text_before(place).size() + before.size();
    result.bytes = part.size();
    return result;
}

Edit insert_before(const Place& place, std::string text) {
    return {on_line_of(place, text_at(place).substr(0, 0)), std::move(text)};
}

Edit insert_after(const Place& place, std::string text) {
    return {on_line_of(place, text_after(place).substr(0, 0)), std::move(text)};
}

Edit add_line_above(const Place& place, std::string_view line) {
    return insert_before(on_line_of(place, place.line_text),
                         fmt::format("{}{}\n", indentation_of(place), line));
}

Edit add_line_below(const Place& place, std::string_view line) {
    return insert_after(on_line_of(place, place.line_text),
                        fmt::format("\n{}{}", indentation_of(place), line));
}

Edit remove_word(const Place& place) {
    const std::string_view before = text_before(place);
    const std::size_t last = before.find_last_not_of(" \t");
    const std::size_t start = last == std::string_view::npos ? before.size() : last + 1;
    return {on_line_of(place, {before.data() + start, text_after(place).data()})};
}

Edit remove_line(const Place& place) {
    Edit edit{on_line_of(place, place.line_text)};
    ++edit.place.bytes;
    return edit;
}

void offer_without_byte_order_mark(Diagnostic& diagnostic) {
    const Place mark{.file = diagnostic.place.file, .line = 1, .column = 1, .bytes = 3};
    diagnostic.offer("remove the byte-order mark", {{mark}}, Safety::Safe);
}

std::string_view continuation_of(const Place& place) {
    const std::string_view line = place.line_text;
    const std::size_t last = line.find_last_not_of(" \t");
    if (last == std::string_view::npos || line[last] != '\\') return {};
    return line.substr(line.substr(0, last).find_last_not_of(" \t") + 1);
}

}  // namespace shaderpack
