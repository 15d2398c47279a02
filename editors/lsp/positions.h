#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace shaderpack::lsp {

/// As editors count: from 0, and along a line in UTF-16 units.
struct Position {
    std::uint32_t line = 0;
    std::uint32_t character = 0;

    auto operator<=>(const Position&) const = default;
};

struct Range {
    Position start;
    Position end;

    auto operator<=>(const Range&) const = default;
};

struct Span {
    std::string file;  ///< From the pack's root.
    Range range;

    auto operator<=>(const Span&) const = default;
};

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Converts between bytes and positions. An editor ends a line only at LF, CRLF or CR, which is
/// fewer places than the loader does, and hides a byte-order mark. The text must outlive it.
class LineIndex {
public:
    explicit LineIndex(std::string_view text);

    /// Without their endings.
    const std::vector<std::string_view>& lines() const { return lines_; }

    /// A position past the end of its line or of the text means that end.
    std::size_t offset_of(Position position) const;
    Position position_of(std::size_t offset) const;
    /// Of a view into the text.
    Range range_of(std::string_view part) const;

private:
    std::string_view text_;
    std::vector<std::string_view> lines_;
};

/// The one run of lines that holds every difference between two texts.
struct LineChange {
    LineChange(std::string_view before, std::string_view after);

    std::uint32_t first;
    std::uint32_t old_last;
    std::uint32_t new_last;
};

}  // namespace shaderpack::lsp
