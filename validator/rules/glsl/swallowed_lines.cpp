#include "compiler/findings/edits.h"
#include "compiler/source/text.h"
#include "validator/rules/glsl/preprocessor_rules.h"

namespace shaderpack {

std::vector<Place> swallowing_comments(const SourceFile& file, std::string_view part) {
    std::vector<Place> places;
    const std::string_view text = file.text();
    for (auto at = part.find('\\'); at != std::string_view::npos; at = part.find('\\', at + 1)) {
        if (part.find_first_of("\r\n", at) != at + 1) continue;
        const std::string_view before(text.data(), part.data() + at);
        const std::string_view line = before.substr(before.find_last_of("\r\n") + 1);
        const std::size_t slashes = line.find("//");
        if (slashes == std::string_view::npos) continue;
        // A macro of several lines is switched off by one `//`, or has a comment on one of them.
        if (has_text(line, "#define") ||
            trim(before.substr(0, before.size() - line.size())).ends_with('\\'))
            continue;
        const std::size_t opened = before.rfind("/*");
        if (opened != std::string_view::npos && before.find("*/", opened) == std::string_view::npos)
            continue;
        const Place place = file.place_of(part.substr(at, 1));
        const std::string_view next =
            place.line < file.lines().size() ? trim(file.lines()[place.line]) : "";
        if (!next.empty() && !next.starts_with("//")) places.push_back(place);
    }
    return places;
}

std::string cause_at(const Place& place) {
    return fmt::format("{}:{}", place.file, place.line);
}

void check_swallowed_lines(const Pack& pack, Diagnostics& diagnostics) {
    for (const GraphFile& file : pack.graph.files()) {
        for (const Place& place : swallowing_comments(*file.source, file.source->text())) {
            Diagnostic& diagnostic = diagnostics.emplace_back(
                warning(Rule::BrokenContinuation, place,
                        "this comment ends in `\\`, so the next line is part of it",
                        "put something after the `\\`, or remove it"));
            diagnostic.cause = cause_at(place);
            diagnostic.offer("end the comment with `//`", {insert_after(place, " //")},
                             Safety::Safe);
        }
    }
}

}  // namespace shaderpack
