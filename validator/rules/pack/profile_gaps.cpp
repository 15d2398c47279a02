#include <algorithm>
#include <map>

#include "compiler/findings/edits.h"
#include "compiler/pack/menu.h"
#include "compiler/pack/presets.h"
#include "compiler/source/text.h"
#include "validator/rules/pack/rules.h"

namespace shaderpack {

namespace {

using OptionValues = std::map<std::string_view, std::string_view>;

OptionValues known_values(const Profile& profile, const Options& options) {
    OptionValues values;
    for (const auto& [name, value] : profile.values) {
        if (options.find(name) != nullptr) values[name] = value;
    }
    return values;
}

/// Profiles that share no option, such as one for quality and one for style, are meant to combine.
bool are_alternatives(const OptionValues& own, const OptionValues& other) {
    return own.empty() ||
           std::ranges::any_of(own, [&](const auto& each) { return other.contains(each.first); });
}

/// Whether some profile takes this one after values of its own, which new ones here would replace.
bool overrides_another(const Pack& pack, const Property& line) {
    return std::ranges::any_of(pack.raw_properties.entries, [&](const Property& other) {
        const std::vector<std::string_view> words = list_words(other);
        return words.size() > 1 && contains(std::span(words).subspan(1), line.key.text());
    });
}

/// "shadow" for `ENABLE_SHADOWS`.
std::string feature_of(std::string_view name) {
    static const auto fillers = split_words("enable enabled use do");
    const std::string lower = to_lower(name);
    std::string feature;
    for (std::string_view word : split(lower, '_')) {
        if (word.ends_with('s')) word.remove_suffix(1);
        if (!contains(fillers, word)) feature += word;
    }
    return feature;
}

/// As `shadowDistance` beside `!ENABLE_SHADOWS`. Only the names say so.
bool tunes_what_is_off(std::string_view name, const OptionValues& own) {
    constexpr std::size_t shortest_feature = 3;
    return std::ranges::any_of(own, [&](const auto& each) {
        const std::string feature = feature_of(each.first);
        return each.second == "false" && feature.size() >= shortest_feature &&
               feature_of(name).starts_with(feature);
    });
}

}  // namespace

void check_profile_gaps(const Pack& pack, Diagnostics& diagnostics) {
    std::vector<OptionValues> values;
    for (const Profile& profile : pack.profiles)
        values.push_back(known_values(profile, pack.options));
    for (std::size_t own = 0; own < values.size(); ++own) {
        const Profile& profile = pack.profiles[own];
        const Property* line = pack.raw_properties.find("profile." + profile.name);
        if (line == nullptr || (values[own].empty() && !profile.disabled_programs.empty()))
            continue;
        Profile missing;
        std::vector<std::string_view> names;
        std::vector<std::string> others;
        for (std::size_t other = 0; other < values.size(); ++other) {
            if (!are_alternatives(values[own], values[other])) continue;
            for (const auto& [name, value] : values[other]) {
                const Option& option = *pack.options.find(name);
                if (values[own].contains(name) || find_value(option, value) == option.default_value)
                    continue;
                missing.assign(name, option.default_value);
                add_once(names, name);
                add_once(others, pack.profiles[other].name);
            }
        }
        if (names.empty()) continue;
        diagnostics.push_back(warning(
            Rule::IncompleteProfile, line->key.place(pack.sources),
            Message("`{}` leaves {} as another profile set {}", line->key.text(),
                    quoted_names(names), names.size() == 1 ? "it" : "them"),
            fmt::format("a player who comes from {} keeps the old values; add `{}`",
                        list_in_words(others), trim(profile_words(missing, pack.options)))));
        Diagnostic& diagnostic = diagnostics.back();
        diagnostic.cause = "gaps in profiles";
        if (std::ranges::all_of(names,
                                [&](auto name) { return tunes_what_is_off(name, values[own]); }))
            diagnostic.severity = Severity::Note;
        // First, so that whatever the line takes from another profile still wins.
        const std::string_view words = trim(line->value.text());
        const Place first = line->value.place_of(words.substr(0, 1), pack.sources);
        if (!words.empty() && !profile.is_preset)
            diagnostic.offer(
                "set them to their defaults",
                {insert_before(first, profile_words(missing, pack.options).substr(1) + ' ')},
                overrides_another(pack, *line) ? Safety::Unsafe : Safety::Safe);
    }
}

}  // namespace shaderpack
