#include "renderer/play/schedule.h"

#include "compiler/instrument/live_numbers.h"
#include "compiler/pack/menu.h"
#include "compiler/source/failure.h"
#include "compiler/source/parallel.h"
#include "compiler/source/text.h"
#include "renderer/play/joining.h"
#include "renderer/play/live_text.h"

namespace shaderpack {
namespace {

using States = std::vector<const GameState*>;

/// 0, 1, 2 and so on choose among modes, each of which is other code.
bool lists_modes(std::span<const double> numbers) {
    constexpr std::size_t most_modes = 12;
    return numbers.size() <= most_modes &&
           std::ranges::adjacent_find(numbers, [](double a, double b) { return b != a + 1; }) ==
               numbers.end();
}

/// Each side of a switch, each mode, and a slider's ends and zero.
std::vector<std::string_view> values_to_draw(const Option& option) {
    std::map<double, std::string_view> by_number;
    for (const std::string_view value : option.values) {
        if (const auto number = parse_number(value)) {
            by_number.emplace(*number, value);
        } else if (!value.empty()) {
            return option.values;
        }
    }
    std::vector<double> numbers;
    numbers.reserve(by_number.size());
    for (const auto& [number, value] : by_number) numbers.push_back(number);
    std::vector<std::string_view> values;
    for (const auto& [number, value] : by_number) {
        if (lists_modes(numbers) || number == numbers.front() || number == numbers.back() ||
            number == 0)
            values.push_back(value);
    }
    return values;
}

bool is_told_by(const GameState& state, const std::set<Symbol>& names) {
    return std::ranges::any_of(split_words(state.told_by), [&](std::string_view name) {
        return names.contains(Symbol::intern(name));
    });
}

bool can_happen_in(const GameState& state, const Dimension& dimension) {
    return state.is(GameState::InEveryDimension) ||
           (dimension.name != "nether" && dimension.name != "end");
}

std::int64_t storage_bytes_of(const ShaderProperties& properties) {
    constexpr int screen_side = 1440;
    std::int64_t bytes = 0;
    for (const CustomImage& image : properties.images) {
        std::int64_t size = image.layout.format->bytes;
        for (const Extent& extent : image.layout.size) size *= extent.pixels(screen_side);
        bytes += size;
    }
    for (const StorageBuffer& buffer : properties.storage_buffers)
        bytes += buffer.bytes * (buffer.scale ? screen_side * screen_side : 1);
    return bytes;
}

/// Settings to compare with those that the check starts from.
struct Variation {
    Settings settings;
    const Setup* setup = nullptr;
    /// In a sweep. The last is the one that it is about.
    std::vector<std::pair<const Option*, std::string_view>> moves;
    std::vector<Playtest> tests;
    std::vector<TextChange> changes;  ///< For each test.
    std::set<Symbol> options_exposed;
    std::size_t tokens_to_compile = 0;

    const Option* option() const { return moves.empty() ? nullptr : moves.back().first; }
};

class Scheduler {
public:
    Scheduler(const DrawingTask& task, std::span<const GameState* const> only)
        : task_(task),
          only_(only),
          plan_(*task.plans.front()),
          numbers_(number_options(plan_.pack->options)),
          frontends_(thread_count(task.threads)) {}

    Schedule run() {
        for (std::size_t start = 0; start < plan_.starts; ++start) {
            start_ = start;
            add_start();
            std::vector<Variation> profiles;
            for (std::size_t index = plan_.starts; index < plan_.setups.size(); ++index)
                profiles.push_back(
                    {plan_.setups[index].configuration.settings, &plan_.setups[index]});
            compare(profiles);
            add_profiles(profiles);
            if (task_.sweeps) add_sweep();
        }
        std::ranges::stable_sort(schedule_.tests, {}, [&](const Playtest& test) {
            return std::tuple(test.plan != &plan_, test.is_varied, test.settings.size());
        });
        describe_coverage();
        return std::move(schedule_);
    }

private:
    /// A dimension, with or without a mod.
    struct Venue {
        const Plan* plan;
        const Dimension* dimension;
        std::optional<LiveText> text;
    };

    const Setup& start_of(const Plan& plan) const { return plan.setups[start_]; }

    template <typename Suits>
    States choose(const Dimension& dimension, Suits suits) const {
        States states;
        for (const GameState& state : game_states()) {
            if (can_happen_in(state, dimension) &&
                (only_.empty() ? suits(state) : contains(only_, &state)))
                states.push_back(&state);
        }
        return states;
    }

    void add(std::vector<Playtest> tests) {
        std::erase_if(tests, [](const Playtest& test) { return test.states.empty(); });

        std::ranges::move(tests, std::back_inserter(schedule_.tests));
    }

    /// One shard draws some settings in all their venues, so that it can name the plainest.
    bool is_ours(const Settings& settings) {
        return task_.has_share(
            swept_.try_emplace(describe_settings(settings), swept_.size()).first->second);
    }

    void add_start() {
        venues_.clear();
        for (const Plan* plan : task_.plans) {
            for (const Dimension& dimension : plan->dimensions)
                venues_.push_back({plan, &dimension});
        }
        parallel_for(venues_.size(), task_.threads, [&](std::size_t index, unsigned) {
            Venue& venue = venues_[index];
            Frontend frontend;
            venue.text.emplace(start_of(*venue.plan).configuration, venue.dimension->folder,
                               frontend);
        });
        std::vector<Symbol> sliders;
        for (const Setting& setting : plan_.chosen) {
            if (contains(numbers_, setting.option)) sliders.push_back(setting.option);
        }
        std::vector<Playtest> tests;
        for (const auto& [plan, dimension, text] : venues_) {
            const bool has_mod = plan != &plan_;
            // Precision takes a second compile of every program.
            const bool skips_remote =
                text->tokens() > few_tokens && dimension != &plan_.dimensions.front();
            const auto suits = [&, &names = text->names()](const GameState& state) {
                if (skips_remote && state.is(GameState::Remote)) return false;
                return has_mod ? state.is(GameState::Core)
                               : state.is(GameState::LooksDifferent) || is_told_by(state, names);
            };
            tests.push_back({plan, *dimension, start_of(*plan).configuration.settings,
                             &start_of(*plan), sliders, choose(*dimension, suits), has_mod,
                             storage_bytes_of(start_of(*plan).configuration.properties),
                             text->tokens() > few_tokens});
        }
        add(std::move(tests));
    }

    /// A variation is drawn in the first venue that runs each line that it changes.
    void compare(Variation& variation, std::span<const Venue> venues, Frontend& frontend) const {
        std::set<Hash> drawn;
        std::map<const Plan*, Configuration> configurations;
        for (const auto& [plan, dimension, text] : venues) {
            // A profile is not swept, so a mod's lines wait for the options one by one.
            if (plan != &plan_ && variation.setup != nullptr) continue;
            const TextChange change = text->change_to(
                configurations.try_emplace(plan, *plan->pack, variation.settings).first->second,
                frontend);
            variation.options_exposed.insert(change.options_exposed.begin(),
                                             change.options_exposed.end());
            const std::size_t before = drawn.size();
            drawn.insert(change.added.begin(), change.added.end());
            if (before == 0) drawn.insert(change.removed.begin(), change.removed.end());
            const bool has_new_lines = drawn.size() != before;
            if (!has_new_lines && (!change.is_in_short_stage || plan != &plan_)) continue;

            const auto suits = [&](const GameState& state) {
                return state.is(GameState::Core) ||
                       (has_new_lines && (change.is_in_short_stage || !state.is(GameState::Fine)) &&
                        !state.is(GameState::KeepsItsSize) && is_told_by(state, change.names_near));
            };
            variation.tokens_to_compile =
                std::max(variation.tokens_to_compile, change.tokens_to_compile);
            Playtest& test = variation.tests.emplace_back(
                Playtest{plan,
                         *dimension,
                         variation.settings,
                         variation.setup,
                         {},
                         choose(*dimension, suits),
                         true,
                         storage_bytes_of(configurations.at(plan).properties)});
            if (variation.option() != nullptr && contains(numbers_, variation.option()->name) &&
                change.added.size() == change.removed.size())
                test.sliders = {variation.option()->name};
            variation.changes.push_back(
                {.added = change.added, .tokens_to_compile = change.tokens_to_compile});
        }
    }

    Frontend& frontend_of(unsigned thread) {
        // It keeps every text that it has parsed.
        constexpr std::size_t most_bytes = 64 << 20;
        std::optional<Frontend>& frontend = frontends_[thread];
        if (!frontend || frontend->store().bytes() > most_bytes) frontend.emplace();
        return *frontend;
    }

    void compare(std::vector<Variation>& variations) {
        parallel_for(variations.size(), task_.threads, [&](std::size_t index, unsigned thread) {
            compare(variations[index], venues_, frontend_of(thread));
        });
    }

    void add_profiles(std::vector<Variation>& profiles) {
        std::vector<std::string> left_out;
        for (Variation& profile : profiles) {
            if (!task_.sweeps && profile.tokens_to_compile > few_tokens) {
                left_out.push_back(profile.setup->profile);
            } else if (!task_.sweeps || is_ours(profile.settings)) {
                add(std::move(profile.tests));
            }
        }
        if (left_out.empty()) return;
        schedule_.not_checked.push_back(fmt::format(
            "pictures of {}: a profile that changes much code is drawn with --profile or --sweep",
            list_in_words(left_out)));
    }

    Variation varied(const Variation& from, const Option& option, std::string_view value) const {
        Variation variation{from.settings, nullptr, from.moves};
        plan_.pack->options.set(variation.settings, option.name.text(), value);
        variation.moves.emplace_back(&option, value);
        return variation;
    }

    /// What an enabler changes by itself has its own test.
    std::vector<Variation> compare_with_enablers(
        std::vector<std::pair<const Variation*, std::vector<Variation>>> groups) {
        parallel_for(groups.size(), task_.threads, [&](std::size_t index, unsigned thread) {
            auto& [enabler, pairs] = groups[index];
            std::vector<Venue> enabled;
            enabled.reserve(venues_.size());
            for (const auto& [plan, dimension, text] : venues_) {
                enabled.push_back({plan, dimension,
                                   LiveText(Configuration(*plan->pack, enabler->settings),
                                            dimension->folder, frontend_of(thread))});
            }
            for (Variation& pair : pairs) compare(pair, enabled, frontend_of(thread));
        });
        std::vector<Variation> all;
        for (auto& [enabler, pairs] : groups) std::ranges::move(pairs, std::back_inserter(all));
        return all;
    }

    void add_sweep() {
        const Settings& start = start_of(plan_).configuration.settings;
        const Menu menu(*plan_.pack);
        std::vector<Variation> alone;
        for (const Option& option : plan_.pack->options.all()) {
            if (!menu.offers(option.name.text())) continue;
            for (const std::string_view value : values_to_draw(option)) {
                if (!value.empty() && value != value_of(option, start))
                    alone.push_back(varied({start}, option, value));
            }
        }
        compare(alone);

        // One that does nothing alone is drawn with the setting that brings its code in.
        std::map<const Variation*, std::vector<Variation>> by_enabler;
        for (const Variation& idle : alone) {
            if (!idle.tests.empty()) continue;
            const auto enabler = std::ranges::find_if(alone, [&](const Variation& other) {
                return other.option() != idle.option() &&
                       other.options_exposed.contains(idle.option()->name);
            });
            if (enabler != alone.end())
                by_enabler[&*enabler].push_back(
                    varied(*enabler, *idle.option(), idle.moves.back().second));
        }
        for (Variation& pair : compare_with_enablers({by_enabler.begin(), by_enabler.end()})) {
            for (Playtest& test : pair.tests) {
                if (contains(numbers_, pair.option()->name)) test.sliders = {pair.option()->name};
            }
            alone.push_back(std::move(pair));
        }
        add_joined(alone);
    }

    /// Switches that are dear to compile are joined. So are the ends of sliders, if there are many,
    /// but not a zero, which could take another's result out of the picture.
    void add_joined(std::vector<Variation>& variations) {
        for (const auto& [plan, dimension, text] : venues_) {
            std::vector<Playtest> tests;
            std::vector<Joinable> dear;
            std::vector<Joinable> ends;
            for (const Variation& variation : variations) {
                for (std::size_t index = 0; index < variation.tests.size(); ++index) {
                    const Playtest& test = variation.tests[index];
                    const TextChange& change = variation.changes[index];
                    if (test.plan != plan || test.dimension.name != dimension->name) continue;
                    const bool is_slider = !test.sliders.empty();
                    const bool can_join = is_slider
                                              ? parse_number(variation.moves.back().second) != 0
                                              : change.tokens_to_compile > few_tokens / 5;
                    if (can_join && !has_debug_view(test.settings)) {
                        (is_slider ? ends : dear).push_back({test, variation.moves, change.added});
                    } else {
                        tests.push_back(test);
                    }
                }
            }
            const auto added_lines = [&, &pack = *plan->pack, &start = *text](
                                         const Settings& settings, unsigned thread) {
                return start.change_to(Configuration(pack, settings), frontend_of(thread)).added;
            };
            if (ends.size() <= most_parts) {
                for (Joinable& end : std::exchange(ends, {})) tests.push_back(std::move(end.test));
            }
            for (std::vector<Joinable>* some : {&dear, &ends}) {
                std::ranges::move(join_tests(std::move(*some), added_lines, task_.threads),
                                  std::back_inserter(tests));
            }
            for (Playtest& test : tests) {
                if (is_ours(test.settings)) add({std::move(test)});
            }
        }
    }

    void describe_coverage() {
        DrawingCoverage& coverage = schedule_.coverage;
        std::set<const GameState*> played;
        std::set<std::string> settings;
        for (const Playtest& test : schedule_.tests) {
            played.insert(test.states.begin(), test.states.end());
            coverage.plays += test.states.size();
            for (const Playtest& part : test.parts.empty() ? std::span(&test, 1) : test.parts)
                settings.insert(describe_settings(part.settings));
            schedule_.most_storage_bytes =
                std::max(schedule_.most_storage_bytes, test.storage_bytes);
        }
        coverage.settings = settings.size();
        for (const GameState& state : game_states()) {
            const auto can_happen = std::bind_front(can_happen_in, std::cref(state));
            if (played.contains(&state)) {
                coverage.states.emplace_back(state.name);
            } else if (contains(only_, &state)) {
                throw Failure("the state `{}` does not come about in the chosen dimensions",
                              state.name);
            } else if (only_.empty() && std::ranges::any_of(plan_.dimensions, can_happen)) {
                coverage.alike.emplace_back(state.name);
            }
        }
    }

    const DrawingTask& task_;
    std::span<const GameState* const> only_;
    const Plan& plan_;
    std::vector<Symbol> numbers_;
    std::vector<std::optional<Frontend>> frontends_;
    std::size_t start_ = 0;
    std::map<std::string, std::size_t> swept_;
    std::vector<Venue> venues_;
    Schedule schedule_;
};

}  // namespace

bool has_debug_view(const Settings& settings) {
    return std::ranges::any_of(settings, [](const Setting& setting) {
        return has_text(to_upper(setting.option.text()), "DEBUG");
    });
}

Schedule make_schedule(const DrawingTask& task, std::span<const GameState* const> only) {
    return Scheduler(task, only).run();
}

}  // namespace shaderpack
