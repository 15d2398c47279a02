#include "validator/report/unified_diff.h"

#include <algorithm>
#include <span>
#include <vector>

#include <fmt/core.h>

namespace shaderpack {
namespace {

using DiffLines = std::span<const std::string_view>;

std::vector<std::string_view> lines_with_endings(std::string_view text) {
    std::vector<std::string_view> lines;
    for (; !text.empty(); text.remove_prefix(lines.back().size()))
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size()) + 1));
    return lines;
}

/// The fewest lines to drop from the start of each, so that the two start alike again.
std::pair<std::size_t, std::size_t> next_agreement(DiffLines before, DiffLines after) {
    for (std::size_t total = 0; total < before.size() + after.size(); ++total) {
        for (std::size_t gone = 0; gone <= total && gone < before.size(); ++gone) {
            if (total - gone < after.size() && before[gone] == after[total - gone])
                return {gone, total - gone};
        }
    }
    return {before.size(), after.size()};
}

struct DiffRow {
    char mark;
    std::string_view line;
};

std::vector<DiffRow> aligned(DiffLines before, DiffLines after) {
    std::vector<DiffRow> rows;
    const auto take = [&](char mark, DiffLines& lines, std::size_t count) {
        for (const std::string_view line : lines.first(count)) rows.push_back({mark, line});
        lines = lines.subspan(count);
    };
    while (!before.empty() || !after.empty()) {
        const auto [gone, added] = next_agreement(before, after);
        take('-', before, gone);
        take('+', after, added);
        if (before.empty()) break;
        take(' ', before, 1);
        after = after.subspan(1);
    }
    return rows;
}

}  // namespace

std::string unified_diff(std::string_view path, std::string_view before, std::string_view after) {
    constexpr std::size_t context = 3;
    const auto rows = aligned(lines_with_endings(before), lines_with_endings(after));
    const auto is_near_change = [&](std::size_t at) {
        return std::any_of(rows.begin() + at - std::min(at, context),
                           rows.begin() + std::min(at + context + 1, rows.size()),
                           [](const DiffRow& row) { return row.mark != ' '; });
    };
    // A tab ends a name that has spaces.
    std::string text = fmt::format("--- a/{0}{1}\n+++ b/{0}{1}\n", path,
                                   path.find(' ') == std::string_view::npos ? "" : "\t");
    std::size_t old_line = 1;
    std::size_t new_line = 1;
    for (std::size_t at = 0; at < rows.size(); ++at, ++old_line, ++new_line) {
        std::string hunk;
        const std::size_t old_start = old_line;
        const std::size_t new_start = new_line;
        for (; at < rows.size() && is_near_change(at); ++at) {
            const auto& [mark, line] = rows[at];
            hunk += fmt::format("{}{}{}", mark, line,
                                line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
            old_line += mark != '+' ? 1 : 0;
            new_line += mark != '-' ? 1 : 0;
        }
        if (hunk.empty()) continue;
        const auto range = [](std::size_t start, std::size_t end) {
            return fmt::format("{},{}", start == end ? start - 1 : start, end - start);
        };
        text += fmt::format("@@ -{} +{} @@\n{}", range(old_start, old_line),
                            range(new_start, new_line), hunk);
    }
    return text;
}

}  // namespace shaderpack
