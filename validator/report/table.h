#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

/// What the reports of `cost` and `profile` are made of. All that is given here is plain text,
/// unless it is called `html`.
namespace shaderpack {

struct ReportTable {
    std::string alignment;                       ///< `<` or `>` for each column.
    std::vector<std::vector<std::string>> rows;  ///< The first is the heading.

    /// Drawn behind the cells of one column, on a page.
    struct Bars {
        std::size_t column;
        std::vector<double> values;  ///< For each row below the heading.
        bool are_changes = false;
    };
    std::vector<Bars> bars;

    /// With a value for each of `bars`.
    void add(std::vector<std::string> row, std::initializer_list<double> values = {});
};

/// These two give nothing for a table with only a heading.
std::string table_text(ReportTable table);
std::string table_markdown(const ReportTable& table);
std::string table_html(const ReportTable& table);

std::string markdown_text(std::string_view text);
std::string html_paragraph(std::string_view text);
std::string html_section(std::string_view title, bool is_open, std::string_view html);
/// One that needs no other file and runs no script.
std::string html_page(std::string_view title, std::string_view own_style, std::string_view html);

/// "12.5 MiB".
std::string mebibytes(std::int64_t bytes);
/// "4,194,304".
std::string with_commas(std::int64_t number);
/// "1.25 ms".
std::string in_milliseconds(double milliseconds);
/// "12.5%", or "0.0%" of nothing.
std::string percentage(double part, double whole = 1);
/// Either of the last two, with a sign.
std::string with_sign(std::string number);

}  // namespace shaderpack
