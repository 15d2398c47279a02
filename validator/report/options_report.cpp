#include "validator/report/options_report.h"

#include <algorithm>

#include <fmt/core.h>

#include "compiler/source/text.h"
#include "validator/report/json.h"

namespace shaderpack {
namespace {

std::string short_list(const Option& option) {
    constexpr std::size_t most = 10;
    const std::vector<std::string> values(option.values.begin(), option.values.end());
    if (values.size() <= most) return join(values, " ");
    return fmt::format("{} ... {} ({} values)", join(std::span(values).first(4), " "),
                       join(std::span(values).last(2), " "), values.size());
}

}  // namespace

std::string options_as_text(const Pack& pack, const Settings& settings) {
    std::size_t name_width = 0;
    std::size_t value_width = 0;
    for (const Option& option : pack.options.all()) {
        name_width = std::max(name_width, option.name.text().size());
        value_width =
            std::max(value_width, std::min<std::size_t>(value_of(option, settings).size(), 12));
    }
    std::string text = count_of(pack.options.all().size(), "option") + '\n';
    for (const Option& option : pack.options.all()) {
        text +=
            printable(fmt::format("  {:{}}  {:{}}  [{}]", option.name.text(), name_width,
                                  value_of(option, settings), value_width, short_list(option))) +
            '\n';
    }
    text += '\n' + count_of(pack.profiles.size(), "profile") + '\n';
    const Profile* current = matching_profile(pack.profiles, pack.options, settings);
    for (const Profile& profile : pack.profiles) {
        text += fmt::format("  {}{}\n", printable(profile.name),
                            &profile == current ? " (current)" : "");
        for (const Setting& setting : with_profile({}, profile, pack.options)) {
            text +=
                printable(fmt::format("    {}={}", setting.option.text(), setting.value.text())) +
                '\n';
        }
    }
    return text;
}

std::string options_as_json(const Pack& pack, const Settings& settings) {
    Json options = Json::array();
    for (const Option& option : pack.options.all()) {
        const Place place = pack.sources.place(option.declarations[0], 0);
        options.push_back({{"name", option.name.text()},
                           {"kind", option.is_boolean ? "boolean" : "value"},
                           {"default", option.default_value},
                           {"values", option.values},
                           {"value", value_of(option, settings)},
                           {"comment", option.comment},
                           {"file", place.file},
                           {"line", place.line}});
    }
    Json profiles = Json::array();
    const Profile* current = matching_profile(pack.profiles, pack.options, settings);
    for (const Profile& profile : pack.profiles) {
        Json values = Json::object();
        for (const auto& [name, value] : profile.values) values[name] = value;
        profiles.push_back({{"name", profile.name},
                            {"current", &profile == current},
                            {"options", values},
                            {"disabled_programs", profile.disabled_programs}});
    }
    return json_text({{"options", options}, {"profiles", profiles}});
}

}  // namespace shaderpack
