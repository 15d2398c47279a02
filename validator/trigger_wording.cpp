#include "validator/trigger_wording.h"

#include <algorithm>

#include <fmt/core.h>

#include "compiler/pack/menu.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

class Reproduction {
public:
    Reproduction(Finding& finding, const Pack& pack) : finding_(finding) {
        finding.reproduce = check_command(pack);
    }

    void add_flag(std::string_view flag, const std::string& value) {
        finding_.reproduce += " --" + std::string(flag) + ' ' + shell_word(value);
    }

    void add(std::string_view name, const std::string& value) {
        finding_.when.emplace_back(name, value);
        add_flag(name, value);
    }

private:
    Finding& finding_;
};

/// The flags that bring about exactly these settings.
void spell_settings(Reproduction& command, const Settings& settings, const Plan& plan) {
    const Pack& pack = *plan.pack;
    const auto can_be_set = [&](const Setting& setting) {
        return find_settable_value(pack, *pack.options.find(setting.option.text()),
                                   setting.value.text()) == setting.value.text();
    };
    const auto set = [&](Symbol option, std::string_view value) {
        command.add_flag("set", fmt::format("{}={}", option.text(), value));
    };
    // Only a player's file can hold a value that the pack does not know.
    if (!std::ranges::all_of(settings, can_be_set)) {
        command.add_flag("settings", plan.settings_file);
        for (const Setting& chosen : plan.chosen) {
            if (std::ranges::find(settings, chosen.option, &Setting::option) == settings.end())
                set(chosen.option, pack.options.find(chosen.option.text())->default_value);
        }
    }
    for (const Setting& setting : settings) {
        if (can_be_set(setting)) set(setting.option, setting.value.text());
    }
}

void add_settings(Finding& finding, Reproduction& command, const Trigger& trigger) {
    const Pack& pack = *trigger.plan->pack;
    const bool has_profile = !trigger.profile.empty();
    const bool is_whole_profile =
        has_profile && same_settings(trigger.settings,
                                     with_profile({}, pack.profile(trigger.profile), pack.options));
    if (has_profile) finding.when.emplace_back("profile", trigger.profile);
    if (!is_whole_profile || trigger.settings.size() <= 3) {
        for (const Setting& setting : trigger.settings)
            finding.when.emplace_back(setting.option.text(), setting.value.text());
    }
    // The same settings without the profile's name would have another budget.
    if (has_profile && trigger.source == Source::Budget) {
        command.add_flag("profile", trigger.profile);
        if (is_whole_profile) return;
        for (const auto& [name, value] : pack.profile(trigger.profile).values) {
            const Option* option = pack.options.find(name);
            if (option != nullptr && value_of(*option, trigger.settings) == option->default_value)
                command.add_flag("set", fmt::format("{}={}", name, option->default_value));
        }
    } else if (is_whole_profile && trigger.settings.size() > 3) {
        return command.add_flag("profile", trigger.profile);
    }
    spell_settings(command, trigger.settings, *trigger.plan);
}

/// Such a switch is often an include guard, or tells stages apart, and is in the menu by accident.
void explain_unnamed_switch(Finding& finding, const Trigger& trigger) {
    if (trigger.settings.size() != 1 || trigger.settings[0].value.text() != "false" ||
        !trigger.profile.empty())
        return;
    const std::string_view name = trigger.settings[0].option.text();
    const Menu menu(*trigger.plan->pack);
    if (!menu.offers(name) || menu.shown.contains(name)) return;
    finding.help += fmt::format(
        "{}players can turn `{}` off, because `screen` is missing or has a `*`; "
        "to hide it, name the real options there",
        finding.help.empty() ? "" : "; ", name);
}

void add_trigger(Finding& finding, const Trigger& trigger) {
    const Pack& pack = *trigger.plan->pack;
    Reproduction command(finding, pack);
    add_settings(finding, command, trigger);

    const auto shows_in = [&](const Dimension& dimension) {
        return trigger.folders.empty() || trigger.folders.contains(dimension.folder);
    };
    if (!std::all_of(pack.dimensions.dimensions.begin(), pack.dimensions.dimensions.end(),
                     shows_in)) {
        command.add("dimension", std::find_if(trigger.plan->dimensions.begin(),
                                              trigger.plan->dimensions.end(), shows_in)
                                     ->name);
    }
    if (!trigger.state.empty()) {
        finding.reproduce += " --render";
        if (trigger.settings.empty() && !pack.profiles.empty())
            command.add_flag("profile", default_profile_name);
        if (trigger.dimension == "overworld") {
            command.add_flag("dimension", trigger.dimension);
        } else {
            command.add("dimension", trigger.dimension);
        }
        command.add("state", trigger.state);
    }
    for (const auto& [name, value] : installation_conditions(pack)) command.add(name, value);
    const Target& target = pack.environment.target;
    // Without the flag, shaderpack.toml would choose.
    if (target.name == "iris" && !pack.project.targets.empty() && pack.project.targets[0] != "iris")
        command.add_flag("target", "iris");
}

}  // namespace

std::string shell_word(const std::string& word) {
    const auto is_plain = [](char c) {
        return is_word_character(c) || contains(std::string_view("./=:+-"), c);
    };
    if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return word;
    if (word.find_first_of("\"\\$`!%") == std::string::npos) return '"' + word + '"';
    std::string result = "'";
    for (const char c : word) result += c == '\'' ? "'\\''" : std::string(1, c);
    return result + "'";
}

std::string check_command(const Pack& pack) {
    const std::string path = pack.files.origin.empty() ? "." : pack.files.origin.generic_string();
    return "shaderpack check " + shell_word(path.starts_with('-') ? "./" + path : path);
}

Conditions installation_conditions(const Pack& pack) {
    Conditions conditions;
    for (const ModInfo& mod : mod_table) {
        if (pack.environment.has(mod.mod)) conditions.emplace_back("mod", mod.name);
    }
    const Target& target = pack.environment.target;
    if (target.name != "iris") conditions.emplace_back("target", target.name);
    const Loader& loader = *target.loader;
    const auto is_this = [&](const Loader& other) {
        return other.version == loader.version && other.minecraft == target.minecraft;
    };
    if (is_this(loader.at(0))) return conditions;
    // Either alone chooses the other.
    const bool game_says_all = is_this(loader.at(0, target.minecraft));
    if (game_says_all || !is_this(loader.at(loader.version)))
        conditions.emplace_back("mc", version_text(target.minecraft));
    if (!game_says_all) conditions.emplace_back("iris", version_text(loader.version));
    return conditions;
}

Finding describe_fault(const Fault& fault) {
    const Trigger& trigger = fault.triggers[0];
    Finding finding{trigger.diagnostic};
    add_trigger(finding, trigger);
    explain_unnamed_switch(finding, trigger);

    std::set<std::string> profiles;
    for (const Setup* setup : fault.setups) profiles.insert(setup->label());
    for (const Setup& setup : trigger.plan->setups) {
        if (profiles.contains(setup.label())) add_once(finding.profiles, setup.label());
    }
    const bool depends_on_settings = !fault.setups.empty() || trigger.source != Source::Elsewhere;
    for (const Dimension& dimension : trigger.plan->dimensions) {
        if (fault.folders.empty() ? depends_on_settings : fault.folders.contains(dimension.folder))
            finding.dimensions.push_back(dimension.name);
    }
    finding.programs.assign(fault.programs.begin(), fault.programs.end());
    for (const Plan* plan : fault.plans)
        add_once(finding.targets, plan->pack->environment.target.name);
    std::sort(finding.targets.begin(), finding.targets.end());
    return finding;
}

}  // namespace shaderpack
