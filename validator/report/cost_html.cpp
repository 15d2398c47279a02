#include "validator/report/cost_diagram.h"
#include "validator/report/cost_report.h"
#include "validator/report/cost_words.h"

namespace shaderpack {
namespace {

constexpr const char* diagram_style = R"(
svg text { fill: var(--ink); font-size: 12px; }
.row0 { fill: var(--band); } .row1 { fill: none; }
.guide { stroke: var(--rule); } .feed { stroke: var(--write); stroke-width: 2.5; }
.later { stroke: var(--faint); stroke-width: 1.5; stroke-dasharray: 4 3; }
.write { fill: var(--write); color: var(--write); }
.read { fill: var(--page); stroke: var(--read); stroke-width: 2; color: var(--read); }
.lane:hover text { font-weight: 700; } .lane:hover .feed { stroke-width: 5; }
)";

constexpr const char* legend =
    R"(<p>Passes run from top to bottom. A <b class="write">&#9632; write</b> feeds each )"
    R"(<b class="read">&#9675; read</b> on the line below it; a dashed line carries a buffer into )"
    R"(the next frame. Point at a mark to name the passes at its other end.</p>)";

std::string frame_html(const FrameCost& frame) {
    return "<h3>Passes</h3>" + table_html(pass_table(frame)) + "<h3>Which pass feeds which</h3>" +
           legend + R"(<div class="wide">)" + feed_diagram(frame) + "</div><h3>Video memory</h3>" +
           table_html(memory_table(frame));
}

std::string change_html(const FrameChange& change) {
    return table_html(summary_table(change)) + "<h3>Passes that differ</h3>" +
           table_html(pass_table(change)) + "<h3>Memory that differs</h3>" +
           table_html(memory_table(change));
}

}  // namespace

std::string cost_as_html(const PackCost& cost) {
    std::string body = table_html(summary_table(cost)) + html_paragraph(cost_note(cost.screen));
    for (const std::string& line : cost.not_priced) body += html_paragraph("Not priced: " + line);
    for (const FrameCost& frame : cost.frames)
        body += html_section(title_of(frame), &frame == cost.frames.data(), frame_html(frame));
    return html_page("The cost of " + cost.name, diagram_style, body);
}

std::string cost_as_html(const CostDiff& diff) {
    std::string body =
        html_paragraph("Before: " + diff.before + ". After: " + diff.after +
                       ". A bar shows the size of a change: orange for more, blue for less.") +
        html_paragraph(cost_note(diff.screen));
    for (const std::string& line : diff.remarks) body += html_paragraph(line);
    for (const FrameChange& change : diff.frames)
        body += html_section(title_of(change), &change == diff.frames.data(), change_html(change));
    return html_page("What changes in cost", "", body);
}

}  // namespace shaderpack
