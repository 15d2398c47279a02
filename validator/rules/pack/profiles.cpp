#include <fmt/core.h>

#include "compiler/findings/edits.h"
#include "compiler/pack/menu.h"
#include "compiler/pack/option_line.h"
#include "compiler/source/text.h"
#include "validator/rules/pack/option_names.h"
#include "validator/rules/pack/program_names.h"
#include "validator/rules/pack/rules.h"
#include "validator/rules/pack/wording.h"

namespace shaderpack {
namespace {

/// One word of a profile that sets an option.
struct Assignment {
    explicit Assignment(std::string_view word) : name(word) {
        const std::size_t at = contains(word, '=') ? word.find('=') : word.find(':');
        if (consume(name, "!")) {
            value = "false";
        } else if (at != std::string_view::npos && at > 0) {
            name = word.substr(0, at);
            value = word.substr(at + 1);
        }
    }

    std::string_view name;
    std::string_view value = "true";
};

/// The menu shows a number that is spelt differently, and the shader gets the same one.
bool is_offered(const Option& option, std::string_view value) {
    return find_value(option, value).has_value();
}

class ProfileChecker {
public:
    ProfileChecker(const Pack& pack, Diagnostics& diagnostics)
        : pack_(pack), diagnostics_(diagnostics) {}

    void check(const Property& line, const Profile& profile) {
        for (std::string_view word : list_words(line)) {
            if (consume(word, "!program.")) {
                const auto problem =
                    check_disabled_path(pack_, line.value, word, [&](const std::string& path) {
                        return contains(profile.disabled_programs, path);
                    });
                if (problem && is_new(word)) diagnostics_.push_back(*problem);
            } else if (!word.starts_with("profile.")) {
                check_assignment(line, word);
            }
        }
    }

private:
    /// A stale word is usually in every profile, and is one thing to mend.
    bool is_new(std::string_view fault) { return reported_.insert(fault).second; }

    /// Puts a number before the first greater one, in each declaration.
    std::vector<Edit> edits_to_list(const Option& option, std::string_view value) const {
        std::vector<Edit> edits;
        for (const Location declaration : option.declarations) {
            const Place place = pack_.sources.place(declaration, 0);
            const auto line = read_option_line(place.line_text);
            if (!line || line->list.empty() || !parse_number(value)) return {};
            const std::vector<std::string_view> values = split_words(line->list);
            const auto next = std::ranges::find_if(values, [&](std::string_view each) {
                return parse_number(each) > parse_number(value);
            });
            edits.push_back(
                next != values.end()
                    ? insert_before(on_line_of(place, *next), fmt::format("{} ", value))
                    : insert_after(on_line_of(place, line->list), fmt::format(" {}", value)));
        }
        return edits;
    }

    std::vector<Edit> edits_to_unset(std::string_view name) const {
        std::vector<Edit> edits;
        for (const Property& line : pack_.raw_properties.entries) {
            if (!line.key.text().starts_with("profile.")) continue;
            for (const std::string_view word : list_words(line)) {
                if (Assignment(word).name != name) continue;
                for (Edit& edit : replace_word(line.value.place_of(word, pack_.sources), word, ""))
                    edits.push_back(std::move(edit));
            }
        }
        return edits;
    }

    void check_assignment(const Property& line, std::string_view word) {
        const Assignment assignment(word);
        const Option* option = pack_.options.find(assignment.name);
        if (option == nullptr) {
            if (is_dropped_option(pack_, assignment.name) ||
                is_unseen_option(diagnostics_, assignment.name) || !is_new(assignment.name))
                return;
            Diagnostic& diagnostic = diagnostics_.emplace_back(describe_unknown_option(
                pack_, line.value, assignment.name, "a profile cannot set it"));
            if (contains(word, '\t')) {
                const Place place = line.value.place_of(word, pack_.sources);
                std::string spaced(word);
                std::ranges::replace(spaced, '\t', ' ');
                diagnostic.offer("change the tabs to spaces", replace_word(place, word, spaced),
                                 Safety::Safe);
            }
            offer_to_drop(diagnostic, pack_, assignment.name, edits_to_unset(assignment.name));
        } else if (!is_offered(*option, assignment.value) && is_new(word)) {
            diagnostics_.push_back(
                warning(Rule::ProfileValue, line.value.place_of(word, pack_.sources),
                        Message("`{}` sets `{}` to `{}`, which the option does not offer",
                                mere_words(line.key.text()), assignment.name, assignment.value),
                        describe_values(*option)));
            diagnostics_.back().cause = option->is_boolean ? "profiles that give a switch a number"
                                                           : "profiles that go past a list";
            // Iris applies it, and packs use that for a profile beyond the slider.
            if (!option->is_boolean && parse_number(assignment.value))
                diagnostics_.back().severity = Severity::Note;
            diagnostics_.back().offer("add it to the option's list",
                                      edits_to_list(*option, assignment.value), Safety::Unsafe);
        }
    }

    const Pack& pack_;
    Diagnostics& diagnostics_;
    tsl::robin_set<std::string_view> reported_;
};

}  // namespace

void check_profiles(const Pack& pack, Diagnostics& diagnostics) {
    ProfileChecker checker(pack, diagnostics);
    for (const Profile& profile : pack.profiles) {
        if (const Property* line = pack.raw_properties.find("profile." + profile.name))
            checker.check(*line, profile);
    }
}

}  // namespace shaderpack
