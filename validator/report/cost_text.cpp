#include <fmt/core.h>

#include "compiler/source/text.h"
#include "validator/report/cost_report.h"
#include "validator/report/cost_words.h"

namespace shaderpack {
namespace {

/// Nothing for a table with only a heading.
std::string laid_out(CostTable table) {
    if (table.rows.size() == 1) return "";
    std::vector<std::size_t> widths(table.alignment.size());
    for (auto& row : table.rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            row[i] = printable(row[i]);
            widths[i] = std::max(widths[i], character_count(row[i]));
        }
    }
    std::string text;
    for (const auto& row : table.rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string padding(widths[i] - character_count(row[i]), ' ');
            line += "  " + (table.alignment[i] == '<' ? row[i] + padding : padding + row[i]);
        }
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return text + '\n';
}

std::string footer(Resolution screen) {
    return fmt::format("Memory is at {}x{}. {}\n", screen.width, screen.height, static_counts_note);
}

}  // namespace

std::string cost_as_text(const PackCost& cost) {
    std::string text;
    for (const FrameCost& frame : cost.frames)
        text += printable(title_of(frame)) + '\n' + laid_out(pass_table(frame)) +
                laid_out(memory_table(frame));
    text += printable(cost.name) + '\n' + laid_out(summary_table(cost));
    for (const std::string& line : cost.not_priced) text += "not priced: " + printable(line) + '\n';
    return text + footer(cost.screen);
}

std::string cost_as_text(const CostDiff& diff) {
    std::string text =
        printable("before: " + diff.before) + '\n' + printable("after:  " + diff.after) + "\n\n";
    for (const FrameChange& change : diff.frames) {
        text += printable(title_of(change));
        if (change.passes.empty() && change.allocations.empty()) {
            text += ": no change\n\n";
        } else {
            text += '\n' + laid_out(pass_table(change)) + laid_out(memory_table(change)) +
                    laid_out(summary_table(change));
        }
    }
    for (const std::string& line : diff.remarks) text += printable(line) + '\n';
    return text + footer(diff.screen);
}

}  // namespace shaderpack
