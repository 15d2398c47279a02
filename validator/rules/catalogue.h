#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/findings/diagnostic.h"

/// What each rule finds and why, read from the files in compiler/findings/catalogue. `explain`,
/// docs/rules.md and SARIF all use this text, and a test runs its examples. docs/adding-a-rule.md
/// has the format.
namespace shaderpack {

struct ExampleFile {
    std::string_view language;
    std::string_view path;  ///< From `shaders/`, or from the pack's root if it starts with `/`.
    std::string_view text;  ///< Empty for a file that the mended example removes.
};

/// What a fault spoils for players, the worst first.
enum class Harm : std::uint8_t { Picture, Blocks, Menu, Nothing };

struct RuleInfo {
    std::string_view id;
    Severity level = Severity::Warning;  ///< The usual one; a rule may use others too.
    Harm harm = Harm::Picture;
    /// The arguments that show the fault, such as "check --mc 1.21.1"; empty for a plain check.
    std::string_view command;
    std::string_view summary;  ///< One sentence.
    std::string_view details;  ///< Markdown paragraphs.
    std::vector<ExampleFile> faulty;
    std::vector<ExampleFile> mended;  ///< Only the files that change.
};

/// In the order of their IDs. Parsed on first use.
const std::vector<RuleInfo>& rule_catalogue();

const RuleInfo& info(Rule rule);

/// "there is no rule `x`", with the likeliest rule or the way to list them.
std::string describe_unknown_rule(std::string_view id);

}  // namespace shaderpack
