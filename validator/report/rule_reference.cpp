#include "validator/report/rule_reference.h"

#include <fmt/core.h>

#include "compiler/source/text.h"
#include "validator/report/json.h"
#include "validator/severity.h"

namespace shaderpack {
namespace {

constexpr std::string_view reference_introduction = R"(# Rules

<!-- Generated from compiler/findings/catalogue by `shaderpack explain --format markdown`. -->

Every finding names its rule, and `shaderpack explain RULE` prints that rule's section of this page.
An **error** stops the pack loading or linking. A **warning** loads, but is very likely a mistake.
A **note** is for information. [Checking in CI](ci.md) says how to change a level or silence a finding.

The examples leave out the `#version` line and `main` where they do not matter. A mended example
shows only the files that change. `<E9>` stands for one byte.

| Rule | Level | Finds |
|---|---|---|
)";

std::string path_from_root(const ExampleFile& file) {
    std::string_view path = file.path;
    return consume(path, "/") ? std::string(path) : fmt::format("shaders/{}", path);
}

std::string faulty_title(const RuleInfo& rule) {
    return rule.command.empty() ? "Faulty"
                                : fmt::format("Faulty, under `shaderpack {}`", rule.command);
}

std::string example_as_text(std::string_view title, std::span<const ExampleFile> files) {
    std::string text = fmt::format("\n{}:\n", title);
    for (const ExampleFile& file : files) {
        text +=
            fmt::format("  {}{}\n", path_from_root(file), file.text.empty() ? " is removed" : "");
        if (file.text.empty()) continue;
        for (const std::string_view line : split(file.text, '\n'))
            text += fmt::format("    | {}\n", line);
    }
    return text;
}

std::string example_as_markdown(std::string_view title, std::span<const ExampleFile> files) {
    std::string text;
    for (const ExampleFile& file : files) {
        text += text.empty() ? fmt::format("\n**{}:** ", title) : "\n";
        text += file.text.empty() ? fmt::format("`{}` is removed.\n", path_from_root(file))
                                  : fmt::format("`{}`\n```{}\n{}```\n", path_from_root(file),
                                                file.language, file.text);
    }
    return text;
}

Json example_as_json(std::span<const ExampleFile> files) {
    Json example = Json::object();
    for (const ExampleFile& file : files) example[path_from_root(file)] = file.text;
    return example;
}

}  // namespace

std::string rule_list(std::span<const RuleInfo> rules) {
    std::size_t width = 0;
    for (const RuleInfo& rule : rules) width = std::max(width, rule.id.size());
    std::string text;
    for (const RuleInfo& rule : rules) {
        text += fmt::format("{:<{}}  {:<7}  {}\n", rule.id, width, severity_name(rule.level),
                            rule.summary);
    }
    return text;
}

std::string rule_as_text(const RuleInfo& rule) {
    return fmt::format("{} ({})\n\n{}\n\n{}\n{}{}", rule.id, severity_name(rule.level),
                       rule.summary, rule.details, example_as_text(faulty_title(rule), rule.faulty),
                       example_as_text("Mended", rule.mended));
}

std::string rule_as_markdown(const RuleInfo& rule) {
    return fmt::format("## {}\n\n{}\n\n{}\n{}{}", rule.id, rule.summary, rule.details,
                       example_as_markdown(faulty_title(rule), rule.faulty),
                       example_as_markdown("Mended", rule.mended));
}

std::string rule_reference() {
    std::string text(reference_introduction);
    for (const RuleInfo& rule : rule_catalogue()) {
        text += fmt::format("| [{0}](#{0}) | {1} | {2} |\n", rule.id, severity_name(rule.level),
                            rule.summary);
    }
    for (const RuleInfo& rule : rule_catalogue()) text += '\n' + rule_as_markdown(rule);
    return text;
}

std::string rules_as_json(std::span<const RuleInfo> rules) {
    Json list = Json::array();
    for (const RuleInfo& rule : rules) {
        list.push_back({{"rule", rule.id},
                        {"severity", severity_name(rule.level)},
                        {"summary", rule.summary},
                        {"details", rule.details},
                        {"faulty", example_as_json(rule.faulty)},
                        {"mended", example_as_json(rule.mended)}});
    }
    return json_text({{"rules", list}});
}

}  // namespace shaderpack
