#include "validator/log/log_check.h"

#include <functional>
#include <map>
#include <utility>

#include "compiler/findings/edits.h"
#include "compiler/pack/presets.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "validator/log/guards.h"
#include "validator/log/logged_stage.h"

namespace shaderpack {
namespace {

/// Past these, a stage's errors are mostly echoes of the first.
constexpr std::size_t most_errors_placed = 20;
/// Each loads the pack anew.
constexpr std::size_t most_guards_tried = 48;

/// Oculus 1.8 is a port of Iris 1.7, and the earlier ones go by Iris's numbers.
std::string iris_version(const PlayerLog& log) {
    const bool is_ahead = log.loader == "Oculus" && log.loader_version.starts_with("1.8");
    return is_ahead ? "" : log.loader_version;
}

void choose_installation(Request& request, const PlayerLog& log) {
    if (request.targets.empty()) request.targets = {target_for(log)};
    if (request.iris.empty() && request.minecraft.empty()) {
        request.iris = iris_version(log);
        request.minecraft = log.minecraft;
    }
    for (const std::string& mod : log.mods) add_once(request.mods, mod);
    for (const LoggedFailure& failure : log.failures) {
        if (to_lower(failure.name).starts_with("dh_")) add_once(request.mods, "distant_horizons");
    }
}

void choose_settings(Selection& selection, const PlayerLog& log, const Pack& pack,
                     std::vector<std::string>& not_checked) {
    if (selection.profiles.empty() && !log.profile.empty() && log.profile != "Custom") {
        if (find_named(std::span(pack.profiles), log.profile) != nullptr) {
            selection.profiles = {log.profile};
        } else {
            not_checked.push_back(
                fmt::format("the log's profile {}: this version of the pack has none of that name",
                            log.profile));
        }
    }
    std::vector<std::string> pasted;
    for (const std::string& assignment : log.assignments) {
        const std::size_t sign = assignment.find('=');
        const Option* option = pack.options.find(assignment.substr(0, sign));
        if (option != nullptr && find_settable_value(pack, *option, assignment.substr(sign + 1))) {
            pasted.push_back(assignment);
        } else if (option != nullptr) {
            not_checked.push_back(assignment + ": this version of the pack has no such value");
        }
    }
    selection.assignments.insert(selection.assignments.begin(), pasted.begin(), pasted.end());
}

std::vector<std::pair<std::string, std::string>> facts_of(const PlayerLog& log,
                                                          const Request& request) {
    std::vector<std::pair<std::string, std::string>> facts = {
        {"pack", log.pack},
        {"loader", std::string(trim(log.loader + ' ' + log.loader_version))},
        {"minecraft", log.minecraft},
        {"gpu", log.gpu},
        {"os", log.os},
        {"mods", join(request.mods, " ")},
        {"profile", log.profile},
        {"changed_options", log.changed_options ? std::to_string(*log.changed_options) : ""},
        {"settings", join(request.selection.assignments, " ")},
        {"dimension", log.dimension},
        {"exception", log.exception}};
    std::erase_if(facts, [](const auto& fact) { return fact.second.empty(); });
    return facts;
}

std::string title_of(const LoggedFailure& failure) {
    if (failure.name.empty()) return "a program";
    return failure.stage ? fmt::format("{}.{}", failure.name, info(*failure.stage).pack_extension)
                         : failure.name;
}

/// Whether two findings are the same fault, seen by two checks.
bool is_same_fault(const Finding& a, const Finding& b) {
    return a.rule == b.rule && a.place == b.place && a.severity == b.severity;
}

bool has_subject(const Finding& finding, const DriverMessage& error) {
    return !error.subject.empty() && (text_at(finding.place) == error.subject ||
                                      contains(finding.message.subjects(), error.subject));
}

bool are_on_one_line(const DriverMessage& a, const DriverMessage& b) {
    return a.line > 0 && a.line == b.line && a.file == b.file;
}

/// How well a finding of ours accounts for a driver's error. Greater is better.
struct Fit {
    bool has_name = false;
    bool is_near = false;
    bool has_kind = false;
    bool has_dimension = false;
    bool is_unclaimed = false;  ///< It accounts for no error on an earlier line.
    std::ptrdiff_t closeness = 0;
    std::ptrdiff_t earliness = 0;

    bool is_enough() const { return has_name || is_near || has_kind; }
    bool is_certain() const { return has_name ? has_kind || is_near : has_kind && is_near; }
    auto operator<=>(const Fit&) const = default;
};

/// Our count of lines is only near a driver's, but its errors come in order. So of faults that are
/// alike and show together, the first is meant, and not the closest.
bool is_better(const Finding& a, Fit of_a, const Finding& b, Fit of_b) {
    const bool are_neighbours =
        (of_a.is_near && of_b.is_near) ||
        ((of_a.is_near || of_b.is_near) && std::abs(of_a.earliness - of_b.earliness) <= 12);
    if (a.when == b.when && are_neighbours) {
        of_a.is_near = of_b.is_near;
        of_a.closeness = of_b.closeness;
    }
    return of_a > of_b;
}

/// The errors of a failure that no rule accounts for, each as a finding.
struct Placement {
    std::vector<Finding> findings;
    /// Of the first error's line, and then whether it is in another dimension than the log's.
    std::optional<std::pair<int, bool>> doubt;
    std::string condition;  ///< What the code needs that the log does not tell; may be empty.
};

class LogCheck {
public:
    LogCheck(const PackFiles& files, const Request& request, const PlayerLog& log,
             const CheckHooks& hooks, Report& report)
        : files_(files), request_(request), log_(log), hooks_(hooks), report_(report) {}

    void run() {
        for (const LoggedFailure& failure : log_.failures) explain(failure);
        std::erase_if(report_.findings, [&](const Finding& finding) {
            return std::ranges::any_of(explained_, std::bind_front(is_same_fault, finding));
        });
        report_.findings.insert(report_.findings.begin(), explained_.begin(), explained_.end());
    }

private:
    /// The pack under what a finding needs, or with null, as the player had it.
    const LoadedPack& loaded_for(const Finding* finding) {
        Request request = request_;
        request.sweep = SweepDepth::None;
        Conditions key;
        for (const auto& [name, value] : finding != nullptr ? finding->when : Conditions()) {
            if (name == "mod") add_once(request.mods, value);
            if (name == "profile") request.selection.profiles = {value};
            if (name == "dimension") request.selection.dimensions = {value};
            key.emplace_back(name, value);
        }
        for (const auto& [name, value] : of_kind(key, ConditionKind::Setting)) {
            // A value from the player's own file is there already.
            const Pack& pack = loaded_for(nullptr).pack();
            if (find_settable_value(pack, *pack.options.find(name), value))
                request.selection.assignments.push_back(name + '=' + value);
        }
        return loaded_.try_emplace(key, files_, request).first->second;
    }

    bool is_logged_dimension(const Pack& pack, const LoggedFailure& failure,
                             const Dimension& dimension) const {
        if (!failure.files.empty())
            return failure.files[0]
                .substr(0, failure.files[0].rfind('/'))
                .ends_with(dimension.folder.empty() ? "shaders" : dimension.folder);
        if (log_.dimension.empty()) return dimension.name == "overworld";
        try {
            return pack.dimensions.find(log_.dimension).folder == dimension.folder;
        } catch (const Failure&) {
            return false;
        }
    }

    /// OptiFine hands the driver the author's own lines, with a number for each file.
    std::optional<Place> numbered_place(const LoggedFailure& failure,
                                        const DriverMessage& error) const {
        if (error.file >= failure.files.size() || error.line == 0) return {};
        std::string_view path = failure.files[error.file];
        consume(path, "/");
        if (!files_.has(path)) return {};
        const SourceFile file(std::string(path), files_.read_text(path), Encoding::Utf8);
        // Before GLSL 330, `#line` gives the number of the line before.
        for (const std::size_t line : {error.line, error.line - 1, error.line + 1}) {
            if (line == 0 || line > file.lines().size() || error.subject.empty()) continue;
            if (const auto words = find_whole_word(file.lines()[line - 1], error.subject);
                !words.empty())
                return file.place_of(words[0]);
        }
        if (error.line > file.lines().size()) return {};
        return file.place_of(trim(file.lines()[error.line - 1]));
    }

    Fit fit_of(const Finding& finding, const LoggedFailure& failure, const DriverMessage& error) {
        const std::optional<Rule> rule = rule_for(error);
        const auto is_about_call = [](std::optional<Rule> each) {
            return each == Rule::AmbiguousCall || each == Rule::NoMatchingFunction ||
                   each == Rule::UnportableCode;
        };
        const bool is_ambiguous = rule == Rule::AmbiguousCall && is_about_call(finding.rule);
        const bool may_stop_a_driver =
            finding.is_error() || finding.rule == rule || is_about_call(finding.rule);
        const Fit likeness{
            .has_name = has_subject(finding, error),
            .has_kind = finding.rule == rule || is_ambiguous ||
                        (rule == Rule::NoMatchingFunction && finding.rule == Rule::UndeclaredName)};
        // These kinds of error always say which name they mean.
        const bool is_other_name =
            !likeness.has_name && !error.subject.empty() &&
            (rule == Rule::UndeclaredName || rule == Rule::Redefinition || is_about_call(rule));
        if (!may_stop_a_driver || is_other_name ||
            (finding.programs.empty() && !failure.name.empty()))
            return {};

        Fit best;
        const LoadedPack& loaded = loaded_for(&finding);
        const Setup& setup = loaded.plan().setups.front();
        for (const Dimension& dimension : loaded.plan().dimensions) {
            const ProgramSet& set = setup.folders.at(dimension.folder);
            const Program* program = find_logged_program(failure, setup.configuration, set).first;
            const bool is_its_own =
                failure.name.empty() ||
                (program != nullptr && contains(finding.programs, program->name));
            if (!is_its_own || !contains(finding.dimensions, dimension.name)) continue;
            Fit fit = likeness;
            fit.has_dimension = is_logged_dimension(loaded.pack(), failure, dimension);
            fit.closeness = -std::ssize(finding.when);
            fit.is_unclaimed =
                std::ranges::none_of(claimed_, std::bind_front(is_same_fault, finding));
            std::optional<std::ptrdiff_t> apart;
            if (log_.loader == "OptiFine") {
                const auto place = numbered_place(failure, error);
                if (!place || place->file == finding.place.file)
                    apart =
                        finding.place.line + 1 >= error.line && finding.place.line <= error.line + 1
                            ? 0
                            : std::ptrdiff_t(error.line);
            } else if (error.line > 0) {
                const auto stages = LoggedStage::of(failure, setup.configuration, set, frontend_);
                for (const LoggedStage& stage : stages) {
                    const auto own = stage.offset(error, finding.place);
                    if (own && (!apart || std::abs(*own) < std::abs(*apart))) apart = own;
                }
                // It is in another stage of the program.
                if (!stages.empty() && !apart) continue;
            }
            if (apart) {
                // Options that the log does not give move the lines a little more.
                fit.is_near = std::cmp_less_equal(
                    std::abs(*apart), fit.has_name || fit.has_kind ? 12 + error.line / 20 : 3);
                fit.closeness -= 10 * std::abs(*apart);
                fit.earliness = -*apart;
            }
            if (fit.is_enough()) best = best.is_enough() ? std::max(best, fit) : fit;
        }
        return best;
    }

    std::pair<const Finding*, Fit> best_match(const std::vector<Finding>& findings,
                                              const LoggedFailure& failure,
                                              const DriverMessage& error) {
        std::pair<const Finding*, Fit> best;
        for (const Finding& finding : findings) {
            const Fit fit = fit_of(finding, failure, error);
            if (fit.is_enough() &&
                (best.first == nullptr || is_better(finding, fit, *best.first, best.second)))
                best = {&finding, fit};
        }
        return best;
    }

    /// A log says at most how many options were changed, and seldom lists the mods.
    const std::vector<Finding>& swept(SweepDepth depth) {
        const auto [findings, is_new] = swept_.try_emplace(std::max(request_.sweep, depth));
        if (is_new) {
            Request request = request_;
            request.sweep = findings->first;
            request.baseline = {.ignore = true};
            CheckHooks hooks = hooks_;
            hooks.is_swept = [&](const Program& program) {
                return std::ranges::any_of(log_.failures, [&](const LoggedFailure& failure) {
                    return may_be_logged(failure, program);
                });
            };
            findings->second = check_pack(files_, request, hooks).findings;
        }
        return findings->second;
    }

    /// Whether the error is about a name that the pack's code has in no branch.
    bool is_of_other_version(const DriverMessage& error) {
        if (rule_for(error) != Rule::UndeclaredName || error.subject.empty() ||
            error.subject.starts_with("iris_"))
            return false;
        const Symbol name = Symbol::intern(error.subject);
        const Pack& pack = loaded_for(nullptr).pack();
        // The first also allows for names that a macro pastes together.
        return !pack.read_names().in_code(name) &&
               std::ranges::none_of(pack.graph.files(), [&](const GraphFile& file) {
                   return file.lexed &&
                          std::ranges::count(file.lexed->tokens, name, &Token::symbol) > 0;
               });
    }

    /// The player's settings come first. Only a failure's first error is worth a sweep of its own,
    /// and only an unknown name one of pairs, since a name's use and its declaration may each hang
    /// on an option.
    std::pair<const Finding*, Fit> find_match(const LoggedFailure& failure,
                                              const DriverMessage& error, bool is_first) {
        auto best = best_match(report_.findings, failure, error);
        for (const SweepDepth depth : {SweepDepth::Values, SweepDepth::Pairs}) {
            const bool is_worth_it =
                is_first && !is_of_other_version(error) &&
                (depth == SweepDepth::Values ||
                 (best.first == nullptr && rule_for(error) == Rule::UndeclaredName));
            if (best.second.is_certain() || !(is_worth_it || swept_.contains(depth))) continue;
            const auto other = best_match(swept(depth), failure, error);
            // Among all settings, some error is bound to be near.
            const bool is_alike = other.second.has_name || other.second.has_kind;
            if (is_alike && (best.first == nullptr || other.second.is_certain())) best = other;
        }
        // What comes after a first error may only follow from it.
        if (!is_first && !best.second.is_certain()) best.first = nullptr;
        return best;
    }

    /// Moves the findings to the stage of this pack that fits the errors best, if it beats the
    /// last.
    void place_in(const LoadedPack& loaded, const std::string& condition,
                  const LoggedFailure& failure, std::span<const DriverMessage> errors,
                  Placement& placement) const {
        std::vector<DriverMessage> numbered(errors.begin(), errors.end());
        if (log_.loader == "OptiFine")
            std::ranges::for_each(numbered, [](DriverMessage& each) { each.line = 0; });
        Frontend frontend;
        for (const Setup& setup : loaded.plan().setups) {
            for (const Dimension& dimension : loaded.plan().dimensions) {
                const bool is_elsewhere = !is_logged_dimension(loaded.pack(), failure, dimension);
                for (const LoggedStage& stage :
                     LoggedStage::of(failure, setup.configuration,
                                     setup.folders.at(dimension.folder), frontend)) {
                    const auto placings = stage.place(numbered);
                    std::pair doubt(placings[0].doubt, is_elsewhere);
                    for (std::size_t i = 1; i < errors.size(); ++i) {
                        if (are_on_one_line(errors[0], errors[i]))
                            doubt.first = std::min(doubt.first, placings[i].doubt);
                    }
                    if (!condition.empty() && doubt.first >= LoggedStage::nameless_doubt) continue;
                    if (is_elsewhere && !log_.dimension.empty()) doubt.first += 100'000;
                    if (placement.doubt && doubt >= *placement.doubt) continue;
                    placement.doubt = doubt;
                    placement.condition = condition;
                    for (std::size_t i = 0; i < errors.size(); ++i) {
                        Finding& finding = placement.findings[i];
                        finding.programs = {stage.program->name};
                        if (numbered_place(failure, errors[i])) continue;
                        finding.related.clear();
                        finding.included_from.clear();
                        point_at(finding, stage.tree, placings[i].site, *stage.sources);
                        finding.is_best_guess = !placings[i].is_certain;
                    }
                }
            }
        }
    }

    /// For a name that the program lacks as far as the log tells: an option or a mod's macro may
    /// bring it in, or it may be in a function that nothing calls.
    void place_in_hidden_code(const LoadedPack& loaded, const LoggedFailure& failure,
                              std::span<const DriverMessage> errors, Placement& placement) {
        std::vector<UnloggedSetting> guards;
        const Setup& setup = loaded.plan().setups.front();
        for (const auto& [folder, set] : setup.folders) {
            const Program* program = find_logged_program(failure, setup.configuration, set).first;
            if (program == nullptr) continue;
            for (const UnloggedSetting& guard :
                 guards_of(Symbol::intern(errors[0].subject), *program, setup.configuration)) {
                // The sweep has shown that no option leaves the name undeclared.
                if (guard.value.empty() || rule_for(errors[0]) != Rule::UndeclaredName)
                    add_once(guards, guard);
            }
        }
        if (guards.size() > most_guards_tried) {
            report_.coverage.not_checked.push_back(fmt::format(
                "{} more settings that may bring `{}` into {}: add --settings",
                guards.size() - most_guards_tried, errors[0].subject, title_of(failure)));
            guards.resize(most_guards_tried);
        }
        const auto try_with = [&](Request request, const std::string& condition) {
            request.baseline = {.ignore = true};
            const LoadedPack other(files_, request);
            Placement tried = placement;
            place_in(other, condition, failure, errors, tried);
            // The rules find every undeclared name, so without their word this code is sound.
            const auto confirms = [&](const Finding& finding) {
                return finding.is_error() && has_subject(finding, errors[0]);
            };
            if (tried.doubt != placement.doubt &&
                (rule_for(errors[0]) != Rule::UndeclaredName ||
                 std::ranges::any_of(other.check(hooks_).findings, confirms)))
                placement = std::move(tried);
        };
        for (const UnloggedSetting& guard : guards) {
            Request request = loaded.request();
            std::string condition = fmt::format("with {}={}", guard.name, guard.value);
            if (guard.value.empty()) {
                condition = fmt::format("where a mod defines `{}`", guard.name);
                request.adjust_environment = [&](Environment& environment) {
                    environment.other_macros = {guard.name};
                };
            } else {
                request.selection.assignments.push_back(guard.name + '=' + guard.value);
            }
            try_with(request, condition);
        }
        if (!placement.condition.empty()) return;
        Request request = loaded.request();
        request.adjust_environment = [](Environment& environment) {
            environment.keeps_unused_functions = true;
        };
        try_with(request, "in Iris's debug mode, which keeps the functions that nothing calls");
    }

    /// From the stage, profile and dimension in which the driver's names fit its lines best. A
    /// finding that accounts for another of the errors shows what the player's settings were.
    std::vector<Finding> placed(const LoggedFailure& failure, std::span<const DriverMessage> errors,
                                const Finding* guide) {
        const LoadedPack& loaded = loaded_for(guide);
        Placement placement;
        std::vector<Finding>& findings = placement.findings;
        for (const DriverMessage& error : errors) {
            Finding& finding = findings.emplace_back(Finding{shaderpack::error(
                Rule::DriverError, numbered_place(failure, error).value_or(Place()),
                Message("the player's game refused {}: {}", mere_words(title_of(failure)),
                        error.text))});
            finding.targets = {loaded.pack().environment.target.name};
            finding.is_best_guess =
                finding.place.line == 0 ||
                (!error.subject.empty() && !has_text(finding.place.line_text, error.subject));
        }
        place_in(loaded, "", failure, errors, placement);
        if (placement.doubt && placement.doubt->first >= LoggedStage::nameless_doubt &&
            !errors[0].subject.empty() && !numbered_place(failure, errors[0]))
            place_in_hidden_code(loaded, failure, errors, placement);
        for (std::size_t i = 0; i < errors.size(); ++i) {
            Finding& finding = findings[i];
            if (is_of_other_version(errors[i])) {
                finding.place = {};
                finding.related.clear();
                finding.included_from.clear();
                finding.is_best_guess = false;
                finding.help = fmt::format(
                    "no code has `{}`, so the player has another version of the pack, or a mod "
                    "changes it",
                    errors[i].subject);
            } else if (finding.place.file.empty()) {
                finding.help =
                    "with these settings the pack has no such program; the error may be another "
                    "version's, another pack's or a mod's";
            } else if (!placement.condition.empty()) {
                finding.help = "this line is compiled only " + placement.condition;
            } else {
                // Here the name is declared, so the line may only be like the player's.
                finding.is_best_guess |= rule_for(errors[i]) == Rule::UndeclaredName;
                finding.help =
                    "no rule finds a fault here, so the player may have another "
                    "version of the pack, or a driver that differs";
            }
        }
        return std::move(placement.findings);
    }

    /// For each error, a copy of the finding that accounts for it. The errors on one line are
    /// mostly one fault and its echoes, so they share what is found for any of them.
    std::vector<std::pair<std::optional<Finding>, Fit>> matches_for(
        const LoggedFailure& failure, std::span<const DriverMessage> errors) {
        std::vector<std::pair<std::optional<Finding>, Fit>> matches;
        claimed_.clear();
        for (std::size_t begin = 0, end = 0; begin < errors.size(); begin = end) {
            std::pair<const Finding*, Fit> shared;
            std::vector<std::pair<const Finding*, Fit>> own;
            do {
                const bool is_first = begin == 0 && !shared.second.is_certain();
                const auto& match = own.emplace_back(find_match(failure, errors[end], is_first));
                if (match.first != nullptr &&
                    (shared.first == nullptr || (is_first && match.second.is_certain())))
                    shared = match;
            } while (++end < errors.size() && are_on_one_line(errors[begin], errors[end]));
            for (const auto& each : own) {
                const auto& [match, fit] = each.second.is_certain() ? each : shared;
                matches.emplace_back(match != nullptr ? std::optional(*match) : std::nullopt, fit);
                if (match != nullptr) claimed_.push_back(*match);
            }
        }
        return matches;
    }

    void explain(const LoggedFailure& failure) {
        const auto errors =
            std::span(failure.errors).first(std::min(failure.errors.size(), most_errors_placed));
        if (errors.size() < failure.errors.size()) {
            report_.coverage.not_checked.push_back(
                fmt::format("the last {} of {}: mend the first ones",
                            count_of(failure.errors.size() - errors.size(), "logged error"),
                            title_of(failure)));
        }
        const auto matches = matches_for(failure, errors);
        const auto guide = std::ranges::find_if(
            matches, [](const auto& each) { return each.first && each.second.is_certain(); });
        std::vector<Finding> unexplained;
        std::string cause;
        for (std::size_t i = 0; i < errors.size(); ++i) {
            const DriverMessage& error = errors[i];
            const auto& [match, fit] = matches[i];
            if (!match && unexplained.empty())
                unexplained =
                    placed(failure, errors, guide != matches.end() ? &*guide->first : nullptr);
            Finding finding = match ? *match : unexplained[i];
            if (match) finding.is_best_guess = !fit.is_certain();
            // A driver has refused it, whatever the rule thought.
            if (std::exchange(finding.severity, Severity::Error) != Severity::Error)
                std::erase_if(report_.findings, std::bind_front(is_same_fault, *match));
            if (cause.empty()) {
                cause = finding.cause = "the log of " + title_of(failure);
            } else if (!match) {
                finding.cause = cause;
            }
            auto known = std::ranges::find_if(explained_, std::bind_front(is_same_fault, finding));
            if (known == explained_.end() || finding.place.line == 0)
                known = explained_.insert(explained_.end(), std::move(finding));
            add_once(known->logged,
                     fmt::format("{}{}: {}", title_of(failure),
                                 error.line > 0 ? fmt::format(", line {}", error.line) : "",
                                 error.text));
        }
    }

    const PackFiles& files_;
    const Request& request_;
    const PlayerLog& log_;
    const CheckHooks& hooks_;
    Report& report_;
    std::map<Conditions, LoadedPack> loaded_;
    Frontend frontend_;
    std::map<SweepDepth, std::vector<Finding>> swept_;
    std::vector<Finding> claimed_;  ///< By the earlier lines of the failure in hand.
    std::vector<Finding> explained_;
};

}  // namespace

Report check_with_log(const PackFiles& files, Request request, const PlayerLog& log,
                      const CheckHooks& hooks) {
    std::vector<std::string> not_checked;
    choose_installation(request, log);
    const PackFiles all = with_preset_files(files);
    choose_settings(request.selection, log,
                    Pack(all, environments(request, read_project(all)).front()), not_checked);
    Report report = check_pack(all, request, hooks);
    // What broke a player's game is shown even if the pack has excused it.
    const std::vector<WaivedFinding> waived = report.waived;
    for (const WaivedFinding& each : waived) report.findings.push_back(each.finding);
    LogCheck(all, request, log, hooks, report).run();
    std::erase_if(report.findings, [&](const Finding& finding) {
        return finding.logged.empty() &&
               std::ranges::any_of(waived, [&](const WaivedFinding& each) {
                   return is_same_fault(each.finding, finding);
               });
    });

    report.log = facts_of(log, request);
    if (log.failures.empty()) report.log.emplace_back("errors", "none that name a program");
    if (log.changed_options > 0 && request.selection.assignments.empty() &&
        request.selection.settings_file.empty())
        not_checked.push_back(
            fmt::format("the player's own {}, which the log does not name: ask for their settings "
                        "file, and add --settings",
                        count_of(*log.changed_options, "option")));
    if (!log.other_failed_packs.empty())
        not_checked.push_back("the log's earlier errors, from " +
                              list_in_words(log.other_failed_packs));
    std::ranges::move(not_checked, std::back_inserter(report.coverage.not_checked));
    return report;
}

}  // namespace shaderpack
