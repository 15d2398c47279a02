#include "validator/sweep/player_choices.h"

#include <algorithm>

#include "compiler/source/text.h"

namespace shaderpack {

std::vector<std::string_view> PlayerChoices::values_of(const Option& option) const {
    if (menu_.offers(option.name.text())) return option.values;
    std::vector<std::string_view> values = {option.default_value};
    for (const Profile& profile : plan_.pack->profiles) {
        for (const auto& [name, value] : profile.values) {
            if (name == option.name.text() &&
                (!option.is_boolean || contains(option.values, value)))
                add_once(values, value);
        }
    }
    return values;
}

bool PlayerChoices::needs_a_profile(const Setting& setting) const {
    const auto is_given = [&](const Setup& start) {
        return value_of(*plan_.pack->options.find(setting.option.text()),
                        start.configuration.settings) == setting.value.text();
    };
    return !menu_.offers(setting.option.text()) &&
           std::none_of(plan_.setups.begin(), plan_.setups.begin() + plan_.starts, is_given);
}

bool PlayerChoices::need_a_profile(const Settings& settings) const {
    return std::ranges::any_of(settings,
                               [&](const Setting& setting) { return needs_a_profile(setting); });
}

std::vector<Settings> PlayerChoices::ways_to(const Settings& settings) const {
    if (!need_a_profile(settings)) return {settings};
    std::vector<Settings> ways;
    for (const Profile& profile : plan_.pack->profiles) {
        const auto comes_about = [&](const Setting& setting) {
            return !needs_a_profile(setting) ||
                   contains(profile.values, std::pair(std::string(setting.option.text()),
                                                      std::string(setting.value.text())));
        };
        if (!std::ranges::all_of(settings, comes_about)) continue;
        Settings& way = ways.emplace_back(settings);
        for (const auto& [name, value] : profile.values) {
            if (!menu_.offers(name)) plan_.pack->options.set(way, name, value);
        }
    }
    return ways;
}

}  // namespace shaderpack
