#include <algorithm>
#include <functional>

#include <fmt/core.h>

#include "compiler/source/markup.h"
#include "compiler/source/text.h"
#include "validator/report/cost_diagram.h"
#include "validator/report/cost_report.h"
#include "validator/report/cost_words.h"

namespace shaderpack {
namespace {

constexpr const char* page_style = R"(
:root { color-scheme: light dark; --page: #fff; --ink: #1c2330; --faint: #626c7c; --band: #f2f4f8;
  --rule: #d9dee7; --bar: #a9c8f5; --more: #f5bf9b; --write: #d9650f; --read: #1f66d0; }
@media (prefers-color-scheme: dark) { :root { --page: #14181f; --ink: #e4e8ef; --faint: #98a2b3;
  --band: #1c222c; --rule: #333c4a; --bar: #2b4f86; --more: #80451c; --write: #f59442; --read: #6ea8ff; } }
body { margin: 0 auto; padding: 24px; max-width: 1280px; background: var(--page); color: var(--ink);
  font: 14px/1.45 system-ui, sans-serif; }
h1 { margin: 0 0 4px; } h3 { margin: 24px 0 6px; } p { color: var(--faint); max-width: 90ch; }
details { border-top: 1px solid var(--rule); padding: 12px 0; }
summary { font-size: 18px; font-weight: 600; cursor: pointer; }
.wide { overflow-x: auto; margin-bottom: 16px; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 2px 10px; text-align: left; }
th { color: var(--faint); font-weight: 500; border-bottom: 1px solid var(--rule); white-space: nowrap; }
tr:nth-child(even) { background: var(--band); }
td:not(:last-child), .n { white-space: nowrap; } .n { text-align: right; }
.bar { min-width: 120px; background: linear-gradient(var(--bar), var(--bar)) no-repeat 10px / 0 16px; }
.bar.more { --bar: var(--more); }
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

/// The bars of one column: a value for each row below the heading.
struct Bars {
    std::size_t column;
    std::vector<std::int64_t> values;
    std::int64_t longest = 1;  ///< Raised to the largest value if that is more.
    bool are_changes = false;
};

template <typename Rows, typename Value>
Bars bars(std::size_t column, const Rows& rows, Value value, std::int64_t longest = 1) {
    Bars result{column, {}, longest};
    for (const auto& row : rows) {
        result.values.push_back(value(row));
        result.longest = std::max(result.longest, std::abs(result.values.back()));
    }
    return result;
}

Bars as_changes(Bars plain) {
    plain.are_changes = true;
    return plain;
}

std::string cell_attributes(const CostTable& table, std::size_t row, std::size_t column,
                            const std::vector<Bars>& all) {
    for (const Bars& each : all) {
        if (each.column != column || row == 0) continue;
        const std::int64_t value = each.values[row - 1];
        return fmt::format(
            R"( class="n bar{}" style="background-size: calc((100% - 14px) * {:.3f}) 16px")",
            each.are_changes && value > 0 ? " more" : "",
            double(std::abs(value)) / double(each.longest));
    }
    return table.alignment[column] == '>' ? R"( class="n")" : "";
}

std::string table_html(const CostTable& table, const std::vector<Bars>& all = {}) {
    if (table.rows.size() == 1) return "<p>None.</p>\n";
    std::string html = R"(<div class="wide"><table>)";
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        html += "<tr>";
        for (std::size_t column = 0; column < table.alignment.size(); ++column) {
            html += fmt::format("<{0}{1}>{2}</{0}>", row == 0 ? "th" : "td",
                                cell_attributes(table, row, column, all),
                                escape_markup(table.rows[row][column]));
        }
        html += "</tr>\n";
    }
    return html + "</table></div>\n";
}

std::string section(const std::string& title, bool is_open, const std::string& body) {
    return fmt::format("<details{}><summary>{}</summary>\n{}</details>\n", is_open ? " open" : "",
                       escape_markup(title), body);
}

/// `longest` puts the bars of every profile on one scale.
std::string frame_html(const FrameCost& frame, const Counts& longest) {
    const std::vector<Bars> of_passes = {
        bars(
            1, frame.passes, [](const PassCost& pass) { return pass.counts.instructions; },
            longest.instructions),
        bars(
            2, frame.passes, [](const PassCost& pass) { return pass.counts.fetches; },
            longest.fetches)};
    return "<h3>Passes</h3>" + table_html(pass_table(frame), of_passes) +
           "<h3>Which pass feeds which</h3>" + legend + R"(<div class="wide">)" +
           feed_diagram(frame) + "</div><h3>Video memory</h3>" +
           table_html(memory_table(frame),
                      {bars(1, frame.allocations, std::mem_fn(&Allocation::bytes))});
}

std::string change_html(const FrameChange& change) {
    const auto growth = [](std::int64_t Counts::*count) {
        return [count](const PassChange& pass) {
            return (pass.after != nullptr ? pass.after->counts.*count : 0) -
                   (pass.before != nullptr ? pass.before->counts.*count : 0);
        };
    };
    const auto added_bytes = [](const AllocationChange& each) {
        return each.after.bytes - each.before.bytes;
    };
    return table_html(summary_table(change)) + "<h3>Passes that differ</h3>" +
           table_html(pass_table(change),
                      {as_changes(bars(1, change.passes, growth(&Counts::instructions))),
                       as_changes(bars(2, change.passes, growth(&Counts::fetches)))}) +
           "<h3>Memory that differs</h3>" +
           table_html(memory_table(change), {as_changes(bars(1, change.allocations, added_bytes))});
}

std::string paragraphs(const std::string& prefix, const std::vector<std::string>& lines) {
    std::string html;
    for (const std::string& line : lines) html += "<p>" + escape_markup(prefix + line) + "</p>\n";
    return html;
}

std::string page(const std::string& title, Resolution screen, const std::string& body) {
    return fmt::format(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{0}</title><style>{1}</style></head>
<body><h1>{0}</h1><p>{2} Memory is at {3}x{4}.</p>
{5}</body></html>
)",
                       escape_markup(title), page_style, static_counts_note, screen.width,
                       screen.height, body);
}

}  // namespace

std::string cost_as_html(const PackCost& cost) {
    Counts longest{1, 1};
    for (const FrameCost& frame : cost.frames) {
        for (const PassCost& pass : frame.passes)
            longest = {std::max(longest.instructions, pass.counts.instructions),
                       std::max(longest.fetches, pass.counts.fetches)};
    }
    std::string body = table_html(
        summary_table(cost),
        {bars(3, cost.frames, [](const FrameCost& frame) { return frame.counts().instructions; }),
         bars(7, cost.frames, std::mem_fn(&FrameCost::memory))});
    body += paragraphs("Not priced: ", cost.not_priced);
    for (const FrameCost& frame : cost.frames)
        body += section(title_of(frame), &frame == cost.frames.data(), frame_html(frame, longest));
    return page("The cost of " + cost.name, cost.screen, body);
}

std::string cost_as_html(const CostDiff& diff) {
    std::string body =
        paragraphs("", {"Before: " + diff.before + ". After: " + diff.after +
                        ". A bar shows the size of a change: orange for more, blue for less."});
    body += paragraphs("", diff.remarks);
    for (const FrameChange& change : diff.frames)
        body += section(title_of(change), &change == diff.frames.data(), change_html(change));
    return page("What changes in cost", diff.screen, body);
}

}  // namespace shaderpack
