#pragma once

#include <map>
#include <set>

#include "compiler/frontend.h"

namespace shaderpack {

/// A driver compiles this much live code in a moment. A large pack has ten times as much.
inline constexpr std::size_t few_tokens = 25'000;

/// How one set of settings differs from another, in one dimension.
struct TextChange {
    std::set<Hash> added;  ///< Lines of code and of properties, each by its place and its text.
    std::set<Hash> removed;
    /// The names around the added lines, with the uniforms behind custom ones.
    std::set<Symbol> names_near;
    /// Those that the added lines use, and any that only the new settings make the pack look at.
    std::set<Symbol> options_exposed;
    /// Some stage that changed is short enough for all its names to count as near. In a large
    /// pack, every such stage must be.
    bool is_in_short_stage = false;
    std::size_t tokens_to_compile = 0;  ///< Of the stages whose code changed.

    bool is_empty() const { return added.empty() && removed.empty(); }
};

/// What can run of one dimension's programs under some settings. It needs no driver.
class LiveText {
public:
    LiveText(const Configuration& configuration, std::string folder, Frontend& frontend);

    /// All that its live code names, with the uniforms behind custom ones.
    const std::set<Symbol>& names() const { return names_; }

    std::size_t tokens() const { return tokens_; }

    TextChange change_to(const Configuration& other, Frontend& frontend) const;

private:
    struct Text {
        Hash content = 0;
        std::set<Hash> lines;
    };

    std::string folder_;
    std::map<const GraphFile*, Text> stages_;
    std::set<Hash> properties_;
    std::set<Symbol> names_;
    std::set<Symbol> options_read_;
    std::size_t tokens_ = 0;
};

/// Adds what each custom uniform among the names is worked out from.
void add_sources_of_custom_uniforms(std::set<Symbol>& names, const ShaderProperties& properties);

}  // namespace shaderpack
