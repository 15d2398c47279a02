#include "validator/policy/rule_levels.h"

#include "compiler/pack/project.h"
#include "compiler/source/toml.h"
#include "validator/rules/catalogue.h"
#include "validator/severity.h"

namespace shaderpack {
namespace {

std::optional<Severity> read_level(std::string_view rule, const toml::node& node) {
    const std::string word = node.value_exact<std::string>().value_or("");
    if (const auto level = parse_severity(word); level || word == "off") return level;
    throw Failure(R"({}: `{}` must be "error", "warning", "note" or "off")", position_of(node),
                  rule);
}

}  // namespace

RuleLevels read_rule_levels(const PackFiles& files) {
    RuleLevels levels;
    if (!files.has(project_file)) return levels;
    const toml::table project = parse_toml(files.read_text(project_file), project_file);
    for (const auto& [key, node] : read_table(project, "rules")) {
        const std::optional<Rule> rule = parse_rule(key.str());
        if (!rule) throw Failure("{}: {}", position_of(node), describe_unknown_rule(key.str()));
        levels.emplace(*rule, read_level(key.str(), node));
    }
    return levels;
}

}  // namespace shaderpack
