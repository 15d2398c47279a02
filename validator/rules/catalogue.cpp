#include "validator/rules/catalogue.h"

#include <algorithm>

#include "compiler/source/embedded.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "validator/severity.h"

namespace shaderpack {

std::span<const EmbeddedFile> rule_files();

namespace {

/// Removes and returns the text before `end`, and removes `end`; all of it if there is no `end`.
std::string_view take_until(std::string_view& text, std::string_view end) {
    const std::string_view taken = text.substr(0, text.find(end));
    text.remove_prefix(std::min(text.size(), taken.size() + end.size()));
    return taken;
}

std::vector<ExampleFile> read_example(std::string_view text) {
    std::vector<ExampleFile> files;
    for (take_until(text, "```"); !text.empty(); take_until(text, "```")) {
        ExampleFile& file = files.emplace_back();
        file.language = take_until(text, " ");
        file.path = take_until(text, "\n");
        file.text = take_until(text, "```");
    }
    return files;
}

RuleInfo read_rule(const EmbeddedFile& file) {
    RuleInfo rule{file.name};
    std::string_view text = file.text;
    const auto level = parse_severity(consume(text, "level: ") ? take_until(text, "\n") : "");
    if (!level) throw Failure("the explanation of `{}` does not start with its level", file.name);
    rule.level = *level;
    if (consume(text, "harms: ")) {
        constexpr std::string_view harms[] = {"picture", "blocks", "menu", "nothing"};
        const auto* harm = std::ranges::find(harms, take_until(text, "\n"));
        if (harm == std::end(harms))
            throw Failure("the explanation of `{}` has an unknown `harms`", file.name);
        rule.harm = static_cast<Harm>(harm - harms);
    }
    if (consume(text, "command: ")) rule.command = take_until(text, "\n");
    rule.summary = trim(take_until(text, "\n\n"));
    rule.details = trim(take_until(text, "## Faulty\n"));
    rule.faulty = read_example(take_until(text, "## Mended\n"));
    rule.mended = read_example(text);
    return rule;
}

}  // namespace

const std::vector<RuleInfo>& rule_catalogue() {
    static const std::vector<RuleInfo> catalogue = [] {
        std::vector<RuleInfo> rules;
        for (const EmbeddedFile& file : rule_files()) rules.push_back(read_rule(file));
        std::sort(rules.begin(), rules.end(),
                  [](const RuleInfo& a, const RuleInfo& b) { return a.id < b.id; });
        return rules;
    }();
    return catalogue;
}

const RuleInfo& info(Rule rule) {
    return rule_catalogue()[static_cast<std::size_t>(rule)];
}

std::string describe_unknown_rule(std::string_view id) {
    const Suggestion suggestion = Suggestion(id).among(rule_names);
    return fmt::format(
        "there is no rule `{}`; {}", id,
        suggestion.best().empty() ? "`shaderpack explain` lists them" : suggestion.question());
}

}  // namespace shaderpack
