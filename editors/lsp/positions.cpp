#include "editors/lsp/positions.h"

#include <algorithm>

namespace shaderpack::lsp {
namespace {

/// For the character that a byte of UTF-8 starts; 0 for a byte that continues one.
std::uint32_t utf16_units(char byte) {
    if ((byte & 0xC0) == 0x80) return 0;
    return (byte & 0xF8) == 0xF0 ? 2 : 1;
}

}  // namespace

LineIndex::LineIndex(std::string_view text) : text_(text) {
    std::size_t start = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
    for (std::size_t at = start; at < text.size(); ++at) {
        if (text[at] != '\n' && text[at] != '\r') continue;
        lines_.push_back(text.substr(start, at - start));
        if (text.substr(at, 2) == "\r\n") ++at;
        start = at + 1;
    }
    lines_.push_back(text.substr(start));
}

std::size_t LineIndex::offset_of(Position position) const {
    if (position.line >= lines_.size()) return text_.size();
    const std::string_view line = lines_[position.line];
    std::size_t at = 0;
    for (std::uint32_t units = 0; at < line.size(); ++at) {
        units += utf16_units(line[at]);
        if (units > position.character) break;
    }
    return line.data() - text_.data() + at;
}

Position LineIndex::position_of(std::size_t offset) const {
    const char* byte = text_.data() + offset;
    const auto line =
        std::prev(std::partition_point(lines_.begin() + 1, lines_.end(),
                                       [&](std::string_view each) { return each.data() <= byte; }));
    Position position{static_cast<std::uint32_t>(line - lines_.begin())};
    for (const char c : line->substr(0, std::max<std::ptrdiff_t>(byte - line->data(), 0)))
        position.character += utf16_units(c);
    return position;
}

Range LineIndex::range_of(std::string_view part) const {
    const std::size_t offset = part.data() - text_.data();
    return {position_of(offset), position_of(offset + part.size())};
}

LineChange::LineChange(std::string_view before, std::string_view after) {
    const std::size_t head =
        std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first -
        before.begin();
    const auto old_rest = before.substr(head);
    const auto new_rest = after.substr(head);
    const std::size_t tail =
        std::mismatch(old_rest.rbegin(), old_rest.rend(), new_rest.rbegin(), new_rest.rend())
            .first -
        old_rest.rbegin();
    const LineIndex old_lines(before);
    first = old_lines.position_of(head).line;
    old_last = old_lines.position_of(before.size() - tail).line;
    new_last = LineIndex(after).position_of(after.size() - tail).line;
}

}  // namespace shaderpack::lsp
