#pragma once

#include "renderer/profile/heat_map.h"
#include "renderer/profile/option_costs.h"
#include "renderer/profile/profile_diff.h"
#include "renderer/profile/waste.h"
#include "validator/report/json.h"
#include "validator/report/table.h"

namespace shaderpack::profile_report {

/// By which an earlier report is known, and may be replaced. Every form has it.
inline constexpr std::string_view mark = "Made by shaderpack profile";

/// What was drawn, and on what.
struct Subject {
    std::string selection;
    std::string scene;
    ivec2 size;
    std::string driver;
    bool has_clock;
    std::vector<std::string> notes;

    /// A sentence or two on what the times are.
    std::string method() const;
};

struct Section {
    std::string title;
    std::vector<std::string> paragraphs;
    ReportTable table{"", {{}}};
};

/// A report for people, in plain text. Its first section has no title.
struct Document {
    std::string title;
    std::vector<Section> sections;
};

struct Breakdown {
    FrameProfile profile;
    std::vector<Waste> waste;
    HeatMap heat;
    Image picture;
};

/// `rows` limits the long tables.
Document in_words(const Subject& subject, const Breakdown& breakdown, std::size_t rows);
Document in_words(const Subject& subject, const OptionCosts& costs, std::size_t rows);
Document in_words(const Subject& subject, const ProfileDiff& diff, std::size_t rows);

Json as_json(const Breakdown& breakdown);
Json as_json(const OptionCosts& costs);
Json as_json(const ProfileDiff& diff);
Json as_json(const Subject& subject);

std::string as_text(const Document& document);
std::string as_markdown(const Document& document);
/// With a breakdown, it also has the flame graph, the heat map and the source.
std::string as_html(const Document& document, const Breakdown* breakdown, const Pack& pack);

/// "shaders/lib/fog.glsl:12".
std::string place_text(const SourceLine& place);
/// What is wasted, and what to do about it.
std::string waste_text(const Waste& waste);

}  // namespace shaderpack::profile_report
