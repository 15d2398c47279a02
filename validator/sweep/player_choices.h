#pragma once

#include <vector>

#include "compiler/pack/menu.h"
#include "compiler/selection.h"

namespace shaderpack {

/// The settings that a player can bring about. The plan must outlive it.
class PlayerChoices {
public:
    explicit PlayerChoices(const Plan& plan) : plan_(plan), menu_(*plan.pack) {}

    /// All that it lists if the menu offers it, and otherwise those that some profile gives it.
    std::vector<std::string_view> values_of(const Option& option) const;

    /// Whether some of the settings can come only from a profile, and so not alone.
    bool need_a_profile(const Settings& settings) const;
    /// The settings with all else that each such profile fixes; just themselves if they need none.
    std::vector<Settings> ways_to(const Settings& settings) const;

private:
    bool needs_a_profile(const Setting& setting) const;

    const Plan& plan_;
    Menu menu_;
};

}  // namespace shaderpack
