#include "renderer/play/play.h"

#include <future>

#include "compiler/source/failure.h"
#include "compiler/source/parallel.h"
#include "compiler/source/text.h"
#include "renderer/play/crew.h"
#include "renderer/play/play_worker.h"

namespace shaderpack {
namespace {

using Identity = decltype(Glimpse().identity());

/// Where a quick look came upon a fault.
struct Lead {
    const Playtest* test;
    const GameState* state;
    Glimpse glimpse;
    const Tester* tester;

    bool is_error() const { return glimpse.diagnostic.severity == Severity::Error; }
};

constexpr const char* likewise = "the same goes wrong here";

unsigned crew_size(const Schedule& schedule, const PlayOptions& options, unsigned asked_for) {
    const Driver& driver = options.driver;
    if (asked_for != 0 && !options.workers.program.empty()) return asked_for;
    if (asked_for != 0 || driver.is_software)
        return std::min(thread_count(asked_for), driver.most_threads);
    // Each tester has its own copy of the pack's buffers, and some packs' volumes take a gigabyte.
    constexpr std::int64_t for_the_rest = 400 << 20;
    return static_cast<unsigned>(std::clamp<std::int64_t>(
        driver.video_bytes * 2 / 3 / (schedule.most_storage_bytes + for_the_rest), 1,
        thread_count(0)));
}

std::unique_ptr<Tester> hire(const PlayOptions& options, bool has_live_numbers) {
    if (!options.workers.program.empty()) {
        if (auto worker = start_play_worker(options, has_live_numbers)) return worker;
        if (options.driver.is_software)
            throw Failure("cannot start a process to play in; try -j {}",
                          options.driver.most_threads);
    }
    return std::make_unique<Playtester>(options, has_live_numbers);
}

/// Gives the search for lost precision in the first test to testers that would have nothing to do.
void share_out_precision(std::vector<Playtest>& tests, std::size_t testers) {
    // Each of them has to load the pack, and one long program holds up any more.
    constexpr std::size_t most_helpers = 3;
    if (tests.empty() || tests.size() >= testers || !tests.front().is_large) return;
    Playtest helper = tests.front();
    std::erase_if(helper.states,
                  [](const GameState* state) { return !state->is(GameState::Remote); });
    if (helper.states.empty() || has_debug_view(helper.settings)) return;
    tests.front().duty.precision.parts = 0;
    const auto parts = static_cast<unsigned>(std::min(testers - tests.size(), most_helpers));
    for (unsigned part = 0; part < parts; ++part) {
        helper.duty = {.has_rest = false, .precision = {part, parts}};
        tests.insert(tests.begin() + 1 + part, helper);
    }
}

/// The taps of a filter go wrong together, line after line. `later` comes after `first` in its
/// file.
bool has_same_cause(const DrawnFault& first, const DrawnFault& later) {
    constexpr int most_lines_apart = 2;
    const Diagnostic& a = first.diagnostic;
    const Diagnostic& b = later.diagnostic;
    const bool has_joined = !a.related.empty() && a.related.back().message == likewise;
    const Place& last = has_joined ? a.related.back().place : a.place;
    return a.rule == b.rule && (a.message == b.message || a.place.line == b.place.line) &&
           last.file == b.place.file && b.place.line <= last.line + most_lines_apart &&
           first.plan == later.plan && first.state == later.state &&
           same_settings(first.settings, later.settings);
}

class Playthrough {
public:
    Playthrough(const DrawingTask& task, const PlayOptions& options)
        : task_(task),
          schedule_(make_schedule(task, options.states)),
          crew_(crew_size(schedule_, options, task.threads),
                [&] { return hire(options, task.sweeps); }) {
        if (!options.workers.program.empty()) share_out_precision(schedule_.tests, crew_.size());
    }

    Drawn run() {
        const std::vector<std::vector<Lead>> by_fault = look_everywhere();
        std::vector<const Tester*> finders;
        finders.reserve(by_fault.size());
        for (const std::vector<Lead>& leads : by_fault) finders.push_back(leads.front().tester);
        std::vector<std::optional<DrawnFault>> faults(by_fault.size());
        in_crew(finders, [&](std::size_t index, Tester& tester) {
            faults[index] = follow_up(by_fault[index], tester);
        });
        Drawn drawn{{}, std::move(schedule_.coverage), std::move(schedule_.not_checked)};
        for (std::optional<DrawnFault>& fault : faults) {
            if (!fault) continue;
            Diagnostic& diagnostic = fault->diagnostic;
            if (diagnostic.rule == Rule::LoopLimit) {
                diagnostic.severity = Severity::Warning;
            } else if (diagnostic.severity == Severity::Error) {
                // It is the check's to judge: the limits of this driver need not be a player's.
                diagnostic = note(Rule::NotDrawn, diagnostic.place,
                                  Message("nothing is drawn, since {}", diagnostic.message),
                                  diagnostic.help);
            }
            const auto first = std::ranges::find_if(drawn.faults, [&](const DrawnFault& known) {
                return has_same_cause(known, *fault);
            });
            if (first != drawn.faults.end()) {
                first->diagnostic.related.push_back({likewise, diagnostic.place});
            } else {
                drawn.faults.push_back(*std::move(fault));
            }
        }
        return drawn;
    }

private:
    void in_crew(const std::vector<const Tester*>& testers, const Crew::Job& job) {
        std::size_t done = 0;
        crew_.run(testers, [&](std::size_t index, Tester& tester) {
            job(index, tester);
            const std::lock_guard lock(mutex_);
            task_.advance(++done, testers.size());
        });
    }

    /// The leads of each test, in the order of the tests. One that cannot be drawn gives way to its
    /// parts.
    std::vector<Lead> look_at(const std::vector<const Playtest*>& tests) {
        std::vector<std::vector<Lead>> by_test(tests.size());
        std::vector<std::vector<std::string>> notes(tests.size());
        in_crew(std::vector<const Tester*>(tests.size()), [&](std::size_t index, Tester& tester) {
            const Playtest* test = tests[index];
            for (const GameState* state : test->states) {
                for (Glimpse& glimpse : tester.play(*test, *state, Look::Quick))
                    by_test[index].push_back({test, state, std::move(glimpse), &tester});
                if (state != test->states.front()) continue;
                if (std::ranges::any_of(by_test[index], &Lead::is_error)) break;
                if (!test->is_varied) notes[index] = tester.world_notes();
            }
        });
        std::vector<Lead> leads;
        std::vector<const Playtest*> parts;
        for (std::size_t index = 0; index < tests.size(); ++index) {
            for (const std::string& note : notes[index])
                add_once(schedule_.coverage.world_notes, note);
            if (tests[index]->parts.empty() ||
                std::ranges::none_of(by_test[index], &Lead::is_error)) {
                std::ranges::move(by_test[index], std::back_inserter(leads));
            } else {
                for (const Playtest& part : tests[index]->parts) parts.push_back(&part);
            }
        }
        if (!parts.empty()) std::ranges::move(look_at(parts), std::back_inserter(leads));
        return leads;
    }

    /// The leads to each fault, the simplest first.
    std::vector<std::vector<Lead>> look_everywhere() {
        std::vector<const Playtest*> tests;
        tests.reserve(schedule_.tests.size());
        for (const Playtest& test : schedule_.tests) tests.push_back(&test);
        std::map<Identity, std::vector<Lead>> leads;
        for (Lead& lead : look_at(tests)) leads[lead.glimpse.identity()].push_back(std::move(lead));
        std::vector<std::vector<Lead>> by_fault;
        by_fault.reserve(leads.size());
        for (auto& [identity, some] : leads) {
            // Those who shared a test come first, and each went through the states.
            const auto rest = std::ranges::find_if(
                some, [](const Lead& lead) { return lead.test->duty.has_rest; });
            std::ranges::stable_sort(some.begin(), rest, {}, &Lead::state);
            by_fault.push_back(std::move(some));
        }
        return by_fault;
    }

    /// Faults often share their leads, so each is played once, by whoever asks first.
    std::optional<Glimpse> look_again(const Identity& fault, const Playtest& test,
                                      const GameState& state, Look look, Tester& tester) {
        std::packaged_task<std::vector<Glimpse>()> play(
            [&] { return tester.play(test, state, look); });
        std::unique_lock lock(mutex_);
        const auto [entry, is_new] =
            replays_.try_emplace({test.plan, test.dimension.name, describe_settings(test.settings),
                                  test.sliders, test.duty, &state, look},
                                 play.get_future());
        const std::shared_future<std::vector<Glimpse>> result = entry->second;
        lock.unlock();
        if (is_new) play();
        const auto found = std::ranges::find(result.get(), fault, &Glimpse::identity);
        return found != result.get().end() ? std::optional(*found) : std::nullopt;
    }

    /// Drops settings, many at a time at first, until none can go.
    Playtest with_fewest_settings(const Lead& lead, Tester& tester) {
        Playtest least = *lead.test;

        const bool is_from_defaults = least.plan->setups.front().configuration.settings.empty();
        // A sweep has tried each of its settings alone, unless it joined them.
        const bool is_swept = least.setup == nullptr && least.parts.empty();
        if (is_from_defaults && (is_swept || least.settings.size() < 2)) return least;
        for (std::size_t chunk = least.settings.size(); chunk > 0; chunk /= 2) {
            if (is_from_defaults && chunk == lead.test->settings.size()) continue;
            for (std::size_t from = 0; from < least.settings.size();) {
                Playtest fewer = least;
                const auto first = fewer.settings.begin() + static_cast<std::ptrdiff_t>(from);
                fewer.settings.erase(first, first + static_cast<std::ptrdiff_t>(std::min(
                                                        chunk, fewer.settings.size() - from)));
                if (!(is_from_defaults && fewer.settings.empty()) &&
                    look_again(lead.glimpse.identity(), fewer, *lead.state, Look::Quick, tester)) {
                    least = std::move(fewer);
                } else {
                    from += chunk;
                }
            }
        }
        return least;
    }

    std::optional<DrawnFault> follow_up(std::span<const Lead> leads, Tester& tester) {
        // Most that a close look does not bear out come of the small window, and are in every
        // state.
        constexpr std::size_t most_tries = 2;
        for (std::size_t index = 0; index < leads.size(); ++index) {
            const Lead& lead = leads[index];
            if (index >= most_tries && !(lead.state->is(GameState::KeepsItsSize) &&
                                         lead.state->size.x > leads.front().state->size.x))
                continue;
            const bool is_seen = lead.glimpse.diagnostic.severity == Severity::Warning;
            const Playtest test = is_seen || !lead.test->parts.empty()
                                      ? with_fewest_settings(lead, tester)
                                      : *lead.test;
            std::optional<Glimpse> glimpse = is_seen ? look_again(lead.glimpse.identity(), test,
                                                                  *lead.state, Look::Close, tester)
                                                     : lead.glimpse;
            if (!glimpse) continue;
            DrawnFault fault{
                std::move(glimpse->diagnostic),
                test.plan,
                test.settings,
                test.setup != nullptr && !test.settings.empty() ? test.setup->profile : "",
                test.dimension.name,
                std::string(lead.state->name),
                std::move(glimpse->picture)};
            for (const Lead& each : leads) {
                if (each.test->setup != nullptr) fault.setups.insert(each.test->setup);
                fault.dimensions.insert(each.test->dimension.name);
                if (!each.glimpse.pass.empty()) fault.programs.insert(each.glimpse.pass);
            }
            return fault;
        }
        return std::nullopt;
    }

    using Replay = std::tuple<const Plan*, std::string, std::string, std::vector<Symbol>, Duty,
                              const GameState*, Look>;

    const DrawingTask& task_;
    Schedule schedule_;
    std::mutex mutex_;
    std::map<Replay, std::shared_future<std::vector<Glimpse>>> replays_;
    Crew crew_;
};

}  // namespace

Drawn play_pack(const DrawingTask& task, const PlayOptions& options) {
    Drawn drawn = Playthrough(task, options).run();
    drawn.coverage.driver = options.driver.renderer;
    return drawn;
}

}  // namespace shaderpack
