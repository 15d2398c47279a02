#include <algorithm>

#include <fmt/core.h>

#include "compiler/findings/edits.h"
#include "compiler/pack/program_switch.h"
#include "validator/rules/pack/option_names.h"
#include "validator/rules/pack/program_names.h"
#include "validator/rules/pack/rules.h"
#include "validator/rules/pack/wording.h"

namespace shaderpack {
namespace {

class SwitchChecker {
public:
    SwitchChecker(const Arrangement& configuration, Diagnostics& diagnostics)
        : configuration_(configuration), pack_(*configuration.pack), diagnostics_(diagnostics) {}

    void check(const Property& entry, std::string_view path) {
        if (!entry.key.text().ends_with(".enabled") && has_other_key(entry, path)) {
            Diagnostic& diagnostic = diagnostics_.emplace_back(
                warning(Rule::DuplicateKey, entry.key.place(pack_.sources),
                        Message("Iris takes `{}` for the switch of `{}`, but that has another",
                                entry.key.text(), path),
                        "Iris ignores what follows the program's name, and the later entry wins; "
                        "remove this one"));
            diagnostic.cause = "keys that Iris takes for switches";
            if (continuation_of(diagnostic.place).empty())
                diagnostic.offer("remove the line", {remove_line(diagnostic.place)},
                                 Safety::Unsafe);
            return;
        }
        // A program is on unless it is switched off, and one that is absent is off.
        const std::string_view condition = trim(entry.value.text());
        if (condition == "true" || (condition == "false" && is_absent_program(pack_, path))) return;
        if (is_absent_program(pack_, path)) {
            if (absent_.empty()) first_absent_ = entry.key.place_of(path, pack_.sources);
            if (const Place key = entry.key.place(pack_.sources); continuation_of(key).empty())
                absent_lines_.push_back(remove_line(key));
            return absent_.push_back(path);
        }
        const auto problem =
            check_disabled_path(pack_, entry.key, path, [&](const std::string& other) {
                return configuration_.properties.program_switches.contains(other);
            });
        if (problem) {
            if (is_new(path.substr(path.rfind('/') + 1))) diagnostics_.push_back(*problem);
            return;
        }
        check_condition(entry);
        check_later_letters(entry, path);
    }

    /// Removing a pass leaves a run of switches behind, so one finding names them all.
    void report_absent() {
        if (absent_.empty()) return;
        diagnostics_.push_back(
            note(Rule::UnknownProgram, first_absent_,
                 Message("the pack has no file for {}, so there is nothing to switch",
                         quoted_names(absent_))));
        // The file may be what is missing.
        diagnostics_.back().offer("remove the switches", std::move(absent_lines_), Safety::Unsafe);
    }

private:
    bool has_other_key(const Property& entry, std::string_view path) const {
        const std::string prefix = fmt::format("program.{}.", path);
        return std::ranges::any_of(
            configuration_.properties.all.entries, [&](const Property& other) {
                return &other != &entry && other.key.text().starts_with(prefix);
            });
    }

    /// A switch is repeated for each dimension, and so is its fault.
    bool is_new(std::string_view fault) {
        if (contains(reported_, fault)) return false;
        reported_.emplace_back(fault);
        return true;
    }

    void check_condition(const Property& entry) {
        const std::string_view condition = entry.value.text();
        std::vector<std::string> unknown;
        const auto result = evaluate_program_switch(condition, [&](std::string_view name) {
            // An option that has a number for its value arrives as that number, and only 0 is
            // false.
            if (pack_.options.find(name) == nullptr && !parse_number(name))
                unknown.emplace_back(name);
            return true;
        });
        if (!result || condition.find_first_of("<>=") != std::string_view::npos) {
            return report_unreadable(entry,
                                     "it takes only switches, `!`, `&&`, `||` and brackets; put a "
                                     "comparison in an `#if` around the entry");
        }
        for (const std::string& name : unknown) {
            const std::size_t at = condition.find(name);
            if (at == std::string_view::npos)
                return report_unreadable(
                    entry, "join names with `&&` or `||`, and give a comment its own line");
            if (is_dropped_option(pack_, name) || !is_new(name)) continue;
            diagnostics_.push_back(
                describe_unknown_option(pack_, entry.value, condition.substr(at, name.size()),
                                        "a program's switch takes it as always true"));
            if (!diagnostics_.back().fix)
                diagnostics_.back().cause = "switches on names that are no option";
        }
    }

    void report_unreadable(const Property& entry, const char* help) {
        diagnostics_.push_back(
            warning(Rule::IgnoredSwitch, entry.value.place(pack_.sources),
                    Message("Iris cannot read the condition of `{}`, and takes it as true",
                            entry.key.text()),
                    help));
    }

    void check_later_letters(const Property& entry, std::string_view path) {
        const auto& disabled = configuration_.disabled_programs;
        if (!disabled.contains(path) || path.size() < 2 || path[path.size() - 2] != '_') return;
        std::string next(path);
        ++next.back();
        if (!has_program_file(pack_, next) || disabled.contains(next)) return;
        diagnostics_.push_back(warning(
            Rule::UnloadedFile, entry.key.place(pack_.sources),
            Message("while `{}` is disabled, Iris does not load `{}` either", path, next),
            "Iris stops at the first letter that is missing; give the optional pass the last "
            "letter"));
    }

    const Arrangement& configuration_;
    const Pack& pack_;
    Diagnostics& diagnostics_;
    std::vector<std::string> reported_;
    std::vector<std::string_view> absent_;
    std::vector<Edit> absent_lines_;
    Place first_absent_;
};

}  // namespace

void check_program_switches(const Arrangement& configuration, Diagnostics& diagnostics) {
    SwitchChecker checker(configuration, diagnostics);
    for (const Property& entry : configuration.properties.all.entries) {
        std::string_view path = entry.key.text();
        if (consume(path, "program.") && contains(path, '.'))
            checker.check(entry, path.substr(0, path.find('.')));
    }
    checker.report_absent();
}

}  // namespace shaderpack
