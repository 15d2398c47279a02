#include "validator/report/plain_text.h"

#include <fmt/core.h>

#include "compiler/source/text.h"

namespace shaderpack {

std::string finding_in_words(const Finding& finding) {
    std::string text = printable(finding.message.text());
    const auto add = [&](std::string_view label, const std::string& value) {
        if (!value.empty()) text += fmt::format("\n{}: {}", label, printable(value));
    };
    std::vector<std::string> settings;
    for (const auto& [name, value] : finding.when) settings.push_back(name + '=' + value);
    add("when", join(settings, " "));
    if (!of_kind(finding.when, ConditionKind::State).empty()) add("reproduce", finding.reproduce);
    add("programs", list_in_words(finding.programs));
    for (const Related& related : finding.related)
        add("note",
            fmt::format("{} ({}:{})", related.message, related.place.file, related.place.line));
    for (const Related& other : finding.others)
        add("also", fmt::format("{}:{}", other.place.file, other.place.line));
    for (const std::string& line : finding.logged) add("log", line);
    if (finding.is_best_guess) add("note", "this line is a best guess");
    add("help", finding.help);
    return text;
}

}  // namespace shaderpack
