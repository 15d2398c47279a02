#include "validator/report/option_changes.h"

#include "compiler/pack/menu.h"
#include "compiler/source/text.h"
#include "validator/report/json.h"

namespace shaderpack {
namespace {

using Values = std::vector<std::string>;

Values values_of(const Option& option) {
    return {option.values.begin(), option.values.end()};
}

Values without(Values values, const Values& others) {
    std::erase_if(values, [&](const std::string& value) { return contains(others, value); });
    return values;
}

class Comparison {
public:
    Comparison(const Pack& before, const Pack& after, const Settings* saved)
        : before_(before), after_(after), old_menu_(before), new_menu_(after), saved_(saved) {}

    OptionChanges run() {
        for (const Option& old : before_.options.all()) compare(old);
        for (const Option& option : after_.options.all()) {
            if (before_.options.find(option.name.text()) != nullptr) continue;
            add(option, "added", {}, values_of(option),
                fmt::format("added, with the default {}", option.default_value));
        }
        for (const Profile& old : before_.profiles) compare(old);
        for (const Profile& profile : after_.profiles) {
            if (find_named(std::span(before_.profiles), profile.name) == nullptr)
                changes_.profiles.push_back({profile.name, "added", {}, {}, "added"});
        }
        const auto old_zip = before_.files.origin.filename().string();
        if (!before_.files.is_folder && !after_.files.is_folder &&
            old_zip != after_.files.origin.filename().string()) {
            changes_.remark = fmt::format(
                "the game keeps settings under the zip's name, so players must import {}.txt",
                old_zip);
        }
        return std::move(changes_);
    }

private:
    void add(const Option& option, std::string kind, Values before, Values after,
             std::string words) {
        changes_.options.push_back({std::string(option.name.text()), std::move(kind),
                                    std::move(before), std::move(after), std::move(words)});
    }

    /// The game saves only what differs from the default.
    Values saved_values(const Option& old) const {
        Values values;
        if (saved_ != nullptr) {
            values.emplace_back(value_of(old, *saved_));
        } else {
            if (old_menu_.offers(old.name.text())) values = values_of(old);
            for (const Profile& profile : before_.profiles)
                add_once(values, value_of(old, with_profile({}, profile, before_.options)));
        }
        return without(values, {std::string(old.default_value)});
    }

    void lose(const Option& old, Values values, std::string effect) {
        if (!values.empty())
            changes_.lost.push_back(
                {std::string(old.name.text()), std::move(values), std::move(effect)});
    }

    /// A new option with a like name, or the only one with the same list and default.
    std::string likely_successor(const Option& old) const {
        Suggestion alike(old.name.text());
        Values twins;
        for (const Option& option : after_.options.all()) {
            if (before_.options.find(option.name.text()) != nullptr) continue;
            alike.consider(option.name.text());
            if (!old.is_boolean && option.values == old.values &&
                option.default_value == old.default_value)
                twins.emplace_back(option.name.text());
        }
        return alike.best().empty() && twins.size() == 1 ? twins[0] : alike.best();
    }

    void compare(const Option& old) {
        const std::string_view name = old.name.text();
        const Option* now = after_.options.find(name);
        if (before_.options.find(name) != &old) return;
        if (now == nullptr) {
            const std::string successor = likely_successor(old);
            add(old, "removed", values_of(old), {},
                successor.empty() ? "removed" : "removed; perhaps it became " + successor);
            return lose(old, saved_values(old), "ignored, since the option is gone");
        }
        const Values gone = without(values_of(old), values_of(*now));
        const Values come = without(values_of(*now), values_of(old));
        if (old.is_boolean != now->is_boolean) {
            add(old, "kind", values_of(old), values_of(*now),
                now->is_boolean ? "is now a switch" : "is now a list of values");
        } else if (!gone.empty() || !come.empty()) {
            Values parts;
            if (!gone.empty()) parts.push_back("loses " + list_in_words(gone));
            if (!come.empty()) parts.push_back("gains " + list_in_words(come));
            add(old, "values", gone, come, join(parts, "; "));
        }
        if (old.default_value != now->default_value) {
            add(old, "default", {std::string(old.default_value)}, {std::string(now->default_value)},
                fmt::format("the default goes from {} to {}", old.default_value,
                            now->default_value));
        }
        if (old_menu_.offers(name) != new_menu_.offers(name)) {
            const bool is_shown = new_menu_.offers(name);
            add(old, is_shown ? "shown" : "hidden", {}, {},
                is_shown ? "is now in the menu"
                         : "is no longer in the menu, but a saved value still applies");
        }
        Values stranded = without(saved_values(old), values_of(*now));
        // The code gets the same number, however it is spelt, and a value that was never listed is
        // no news.
        std::erase_if(stranded, [&](const std::string& value) {
            return !now->is_boolean && (find_value(*now, value) || !contains(old.values, value));
        });
        lose(old, std::move(stranded),
             now->is_boolean ? "ignored, since the option is now a switch"
                             : "still put in the code, although the list no longer has it");
    }

    void compare(const Profile& old) {
        const Profile* now = find_named(std::span(after_.profiles), old.name);
        if (now == nullptr)
            return changes_.profiles.push_back({old.name, "removed", {}, {}, "removed"});
        const Settings was = with_profile({}, old, before_.options);
        const Settings is = with_profile({}, *now, after_.options);
        OptionChange change{old.name, "values"};
        Values parts;
        for (const Option& option : after_.options.all()) {
            const Option* earlier = before_.options.find(option.name.text());
            if (earlier == nullptr) continue;
            const std::string_view from = value_of(*earlier, was);
            const std::string_view to = value_of(option, is);
            // A change of default has a line of its own.
            if (from == to || (from == earlier->default_value && to == option.default_value))
                continue;
            change.before.push_back(fmt::format("{}={}", option.name.text(), from));
            change.after.push_back(fmt::format("{}={}", option.name.text(), to));
            parts.push_back(fmt::format("{} from {} to {}", option.name.text(), from, to));
        }
        for (const std::string& program : without(old.disabled_programs, now->disabled_programs)) {
            change.before.push_back("!program." + program);
            parts.push_back(program + " runs again");
        }
        for (const std::string& program : without(now->disabled_programs, old.disabled_programs)) {
            change.after.push_back("!program." + program);
            parts.push_back(program + " is disabled");
        }
        change.words = join(parts, "; ");
        if (!parts.empty()) changes_.profiles.push_back(std::move(change));
    }

    const Pack& before_;
    const Pack& after_;
    const Menu old_menu_;
    const Menu new_menu_;
    const Settings* saved_;
    OptionChanges changes_;
};

}  // namespace

OptionChanges compare_options(const Pack& before, const Pack& after, const Settings* saved) {
    return Comparison(before, after, saved).run();
}

std::string changes_as_text(const OptionChanges& changes) {
    std::string text;
    for (const auto& [noun, list] :
         {std::pair("options", &changes.options), std::pair("profiles", &changes.profiles)}) {
        text += fmt::format("{} to {}\n", count_of(list->size(), "change"), noun);
        for (const OptionChange& change : *list)
            text += printable(fmt::format("  {}: {}", change.name, change.words)) + '\n';
        text += '\n';
    }
    text +=
        fmt::format("saved settings are lost for {}\n", count_of(changes.lost.size(), "option"));
    for (const auto& [option, values, effect] : changes.lost)
        text += printable(fmt::format("  {} at {}: {}", option, list_in_words(values, 4), effect)) +
                '\n';
    return changes.remark.empty() ? text : text + "note: " + printable(changes.remark) + '\n';
}

std::string changes_as_json(const OptionChanges& changes) {
    Json json = {{"options", Json::array()}, {"profiles", Json::array()}, {"lost", Json::array()}};
    for (const auto& [key, list] :
         {std::pair("options", &changes.options), std::pair("profiles", &changes.profiles)}) {
        for (const auto& [name, kind, before, after, words] : *list)
            json[key].push_back({{"name", name},
                                 {"change", kind},
                                 {"before", before},
                                 {"after", after},
                                 {"message", words}});
    }
    for (const auto& [option, values, effect] : changes.lost)
        json["lost"].push_back({{"name", option}, {"values", values}, {"message", effect}});
    if (!changes.remark.empty()) json["note"] = changes.remark;
    return json_text(json);
}

}  // namespace shaderpack
