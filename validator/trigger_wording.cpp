#include "validator/trigger_wording.h"

#include <algorithm>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// As one word of a POSIX shell.
std::string quoted(const std::string& word) {
    const auto is_plain = [](char c) {
        return is_word_character(c) || contains(std::string_view("./=:+-"), c);
    };
    if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return word;
    std::string result = "'";
    for (const char c : word) result += c == '\'' ? "'\\''" : std::string(1, c);
    return result + "'";
}

class Reproduction {
public:
    Reproduction(Finding& finding, const Pack& pack) : finding_(finding) {
        const std::string path =
            pack.files.origin.empty() ? "." : pack.files.origin.generic_string();
        finding.reproduce =
            "shaderpack check " + quoted(path.starts_with('-') ? "./" + path : path);
    }

    void add_flag(std::string_view flag, const std::string& value) {
        finding_.reproduce += " --" + std::string(flag) + ' ' + quoted(value);
    }

    void add(std::string_view name, const std::string& value) {
        finding_.when.emplace_back(name, value);
        add_flag(name, value);
    }

private:
    Finding& finding_;
};

void add_settings(Finding& finding, Reproduction& command, const Trigger& trigger) {
    const Pack& pack = *trigger.plan->pack;
    const bool is_whole_profile =
        !trigger.profile.empty() &&
        same_settings(trigger.settings,
                      with_profile({}, pack.profile(trigger.profile), pack.options));
    if (!trigger.profile.empty()) finding.when.emplace_back("profile", trigger.profile);
    if (is_whole_profile && trigger.settings.size() > 3)
        return command.add_flag("profile", trigger.profile);

    bool all_listed = true;
    for (const Setting& setting : trigger.settings) {
        finding.when.emplace_back(setting.option.text(), setting.value.text());
        all_listed &=
            contains(pack.options.find(setting.option.text())->values, setting.value.text());
    }
    if (!all_listed) {
        // `--set` takes only listed values.
        if (!trigger.profile.empty()) command.add_flag("profile", trigger.profile);
        if (!trigger.plan->settings_file.empty())
            command.add_flag("settings", trigger.plan->settings_file);
        return;
    }
    for (const Setting& setting : trigger.settings)
        command.add_flag(
            "set", std::string(setting.option.text()) + '=' + std::string(setting.value.text()));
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
    for (const ModInfo& mod : mod_table) {
        if (pack.environment.has(mod.mod)) command.add("mod", std::string(mod.name));
    }
    const Target& target = pack.environment.target;
    thread_local Target usual;
    if (usual.name != target.name) usual = load_target(target.name);
    if (target.name != "iris") command.add("target", target.name);
    if (target.minecraft != usual.minecraft) command.add("mc", version_text(target.minecraft));
    if (target.loader->version != usual.loader->version)
        command.add("iris", version_text(target.loader->version));
}

}  // namespace

Finding describe_fault(const Fault& fault) {
    const Trigger& trigger = fault.triggers[0];
    Finding finding{trigger.diagnostic};
    add_trigger(finding, trigger);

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
