#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/pack/include_graph.h"
#include "compiler/preprocess/macro_table.h"

namespace shaderpack {

/// Something that a player can set in the pack's menu.
struct Option {
    Symbol name;
    bool is_boolean = false;
    bool is_constant = false;  ///< Declared with `const` instead of `#define`.
    std::string_view default_value;
    /// As Iris holds them: the list cut at single spaces, with the default added if it is missing.
    std::vector<std::string_view> values;
    std::string comment;                 ///< Without the list.
    std::vector<Location> declarations;  ///< Of its name.
};

/// The options that differ from their defaults, in the order of their names.
using Settings = std::vector<Setting>;

/// Two declarations of one name with different defaults, which make Iris drop the option.
struct AmbiguousOption {
    Symbol name;
    Location first;
    Location second;
};

class Options {
public:
    Options() = default;
    /// Finds the options in every file of the graph, and marks their lines for the lexer.
    Options(IncludeGraph& graph, unsigned threads);

    /// In the order of their names. A name can be both a boolean and a value option.
    std::span<const Option> all() const { return options_; }
    std::span<const AmbiguousOption> ambiguous() const { return ambiguous_; }

    /// Null if there is no such option.
    const Option* find(std::string_view name) const;

    /// Sets an option as the game does from a profile or a saved file: an unknown name and a
    /// boolean that is not `true` or `false` are ignored, and a value need not be in the list.
    void set(Settings& settings, std::string_view name, std::string_view value) const;

    /// "did you mean ...?" for a name that is not an option, or empty.
    std::string suggest(std::string_view name) const;

private:
    std::span<const Option> named(std::string_view name) const;

    std::vector<Option> options_;
    std::vector<AmbiguousOption> ambiguous_;
};

/// The listed value that `text` stands for. Numbers match by value, so 0.5 finds "0.50".
std::optional<std::string_view> find_value(const Option& option, std::string_view text);

/// "its values are ...", for a message.
std::string describe_values(const Option& option);

std::string_view value_of(const Option& option, const Settings& settings);

/// Whether two settings give every one of `options`, which is sorted, the same value.
bool agree_on(const Settings& a, const Settings& b, std::span<const Symbol> options);
bool same_settings(const Settings& a, const Settings& b);

/// As "A=1 B=true".
std::string describe_settings(const Settings& settings);

}  // namespace shaderpack
