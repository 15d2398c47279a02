#include <memory>

#include "cli/commands.h"
#include "compiler/source/failure.h"
#include "validator/report/rule_reference.h"

namespace shaderpack {
namespace {

struct ExplainArguments {
    std::string rule;
    std::string format = "text";
};

std::string explain_all(std::string_view format) {
    if (format == "markdown") return rule_reference();
    return (format == "json" ? rules_as_json : rule_list)(rule_catalogue());
}

std::string explain_one(std::string_view id, std::string_view format) {
    const std::optional<Rule> rule = parse_rule(id);
    if (!rule) throw Failure("{}", describe_unknown_rule(id));
    if (format == "json") return rules_as_json({&info(*rule), 1});
    return (format == "markdown" ? rule_as_markdown : rule_as_text)(info(*rule));
}

}  // namespace

void define_explain(Command& command) {
    const auto arguments = std::make_shared<ExplainArguments>();
    command.option("RULE", arguments->rule, "",
                   "A rule, as a finding names it (default: list all)");
    command.choice("--format", arguments->format, {"text", "json", "markdown"},
                   "How to print the result");
    command.run = [arguments](const Console& console) {
        console.print(arguments->rule.empty() ? explain_all(arguments->format)
                                              : explain_one(arguments->rule, arguments->format));
        return ExitStatus::Success;
    };
}

}  // namespace shaderpack
