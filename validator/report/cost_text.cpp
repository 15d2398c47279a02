#include "compiler/source/text.h"
#include "validator/report/cost_report.h"
#include "validator/report/cost_words.h"

namespace shaderpack {

std::string cost_as_text(const PackCost& cost) {
    std::string text = printable(cost.name) + '\n' + table_text(summary_table(cost));
    for (const FrameCost& frame : cost.frames)
        text += printable(title_of(frame)) + '\n' + table_text(pass_table(frame)) +
                table_text(memory_table(frame));

    for (const std::string& line : cost.not_priced) text += "not priced: " + printable(line) + '\n';
    return text + cost_note(cost.screen) + '\n';
}

std::string cost_as_text(const CostDiff& diff) {
    std::string text =
        printable("before: " + diff.before) + '\n' + printable("after:  " + diff.after) + "\n\n";
    for (const FrameChange& change : diff.frames) {
        text += printable(title_of(change));
        if (change.passes.empty() && change.allocations.empty()) {
            text += ": no change\n\n";
        } else {
            text += '\n' + table_text(summary_table(change)) + table_text(pass_table(change)) +
                    table_text(memory_table(change));
        }
    }
    for (const std::string& line : diff.remarks) text += printable(line) + '\n';
    return text + cost_note(diff.screen) + '\n';
}

}  // namespace shaderpack
