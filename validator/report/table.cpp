#include "validator/report/table.h"

#include <cmath>

#include <fmt/core.h>

#include "compiler/source/markup.h"
#include "compiler/source/text.h"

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
)";

std::string cell_attributes(const ReportTable& table, std::size_t row, std::size_t column) {
    for (const ReportTable::Bars& each : table.bars) {
        if (each.column != column || row == 0) continue;
        double longest = 1e-30;
        for (const double value : each.values) longest = std::max(longest, std::abs(value));
        const double value = each.values[row - 1];
        return fmt::format(
            R"( class="n bar{}" style="background-size: calc((100% - 14px) * {:.3f}) 16px")",
            each.are_changes && value > 0 ? " more" : "", std::abs(value) / longest);
    }
    return table.alignment[column] == '>' ? R"( class="n")" : "";
}

}  // namespace

void ReportTable::add(std::vector<std::string> row, std::initializer_list<double> values) {
    rows.push_back(std::move(row));
    for (std::size_t i = 0; i < values.size(); ++i) bars[i].values.push_back(values.begin()[i]);
}

std::string table_text(ReportTable table) {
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

std::string markdown_text(std::string_view text) {
    std::string escaped;
    for (const char letter : printable(text)) {
        if (has_text(R"(\`*_[]<>|~&#@!$)", {&letter, 1})) escaped += '\\';
        escaped += letter;
    }
    return escaped;
}

std::string table_markdown(const ReportTable& table) {
    if (table.rows.size() == 1) return "";
    std::string text;
    for (const auto& row : table.rows) {
        for (const std::string& cell : row) text += "| " + markdown_text(cell) + ' ';
        text += "|\n";
        if (&row != table.rows.data()) continue;
        for (const char side : table.alignment) text += side == '<' ? "|---" : "|--:";
        text += "|\n";
    }
    return text + '\n';
}

std::string table_html(const ReportTable& table) {
    if (table.rows.size() == 1) return html_paragraph("None.");
    std::string html = R"(<div class="wide"><table>)";
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        html += "<tr>";
        for (std::size_t column = 0; column < table.alignment.size(); ++column) {
            html += fmt::format("<{0}{1}>{2}</{0}>", row == 0 ? "th" : "td",
                                cell_attributes(table, row, column),
                                escape_markup(table.rows[row][column]));
        }
        html += "</tr>\n";
    }
    return html + "</table></div>\n";
}

std::string html_paragraph(std::string_view text) {
    return "<p>" + escape_markup(text) + "</p>\n";
}

std::string html_section(std::string_view title, bool is_open, std::string_view html) {
    return fmt::format("<details{}><summary>{}</summary>\n{}</details>\n", is_open ? " open" : "",
                       escape_markup(title), html);
}

std::string html_page(std::string_view title, std::string_view own_style, std::string_view html) {
    return fmt::format(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{0}</title><style>{1}{2}</style></head>
<body><h1>{0}</h1>
{3}</body></html>
)",
                       escape_markup(title), page_style, own_style, html);
}

std::string mebibytes(std::int64_t bytes) {
    return fmt::format("{:.1f} MiB", double(bytes) / (1 << 20));
}

std::string with_commas(std::int64_t number) {
    std::string text = std::to_string(number);
    for (auto at = std::ssize(text) - 3; at > 0; at -= 3) text.insert(at, ",");
    return text;
}

std::string in_milliseconds(double milliseconds) {
    return fmt::format("{:.{}f} ms", milliseconds, std::abs(milliseconds) < 0.1 ? 3 : 2);
}

std::string percentage(double part, double whole) {
    return fmt::format("{:.1f}%", whole == 0 ? 0 : 100 * part / whole);
}

std::string with_sign(std::string number) {
    return number.starts_with('-') ? number : number.insert(0, "+");
}

}  // namespace shaderpack
