#include "renderer/profile/option_costs.h"

#include "compiler/pack/menu.h"
#include "compiler/source/text.h"
#include "renderer/gl/load_error.h"
#include "renderer/profile/option_trials.h"

namespace shaderpack {
namespace {

constexpr int frames_for_a_trial = 4;
/// Enough to keep every core compiling, and few enough for their programs to be kept.
constexpr std::size_t trials_in_a_batch = 48;
/// Then the usual frame is read again.
constexpr std::size_t trials_in_a_row = 16;

/// In order of size if they are all numbers, since a list can have its default first.
std::vector<std::string_view> values_in_order(const Option& option) {
    std::vector<std::string_view> values = option.values;
    if (option.is_boolean) return {"false", "true"};
    if (std::ranges::all_of(values,
                            [](std::string_view each) { return parse_number(each).has_value(); }))
        std::ranges::stable_sort(values, {}, parse_number);
    return values;
}

class OptionRanking {
public:
    OptionRanking(Meter& meter, const std::shared_ptr<OpenPack>& pack,
                  const std::function<void(std::size_t, std::size_t)>& progress)
        : meter_(meter),
          pack_(pack),
          progress_(progress),
          settings_(meter.session.programs().configuration().settings),
          usual_(meter.read(4 * frames_for_a_trial)),
          loader_(meter, pack) {
        // Each picture is of the same frame, though an option may turn history on or off.
        meter.shot.scene.frames =
            meter.shot.scene.frames.value_or(meter.session.programs().frames_needed());
    }

    OptionCosts rank(std::span<const Option* const> options) {
        std::vector<OptionTrial> ends;
        for (const Option* option : options) {
            const std::vector<std::string_view> values = values_in_order(*option);
            const std::string_view from = value_of(*option, settings_);
            if (values.front() != from) ends.push_back({option, from, values.front()});
            if (values.back() != from && values.size() > 1)
                ends.push_back({option, from, values.back()});
        }
        try_all(ends, true);
        std::vector<OptionTrial> steps = steps_towards(ends);
        try_all(steps, false);

        OptionCosts costs{usual_, std::move(ends)};
        costs.trials.insert(costs.trials.end(), steps.begin(), steps.end());
        std::ranges::stable_sort(costs.trials, {}, [](const OptionTrial& trial) {
            const double worth = trial.worth();
            return std::tuple(worth > 0 ? 0 : worth < 0 ? 1 : 2, -std::abs(worth));
        });
        advise(costs);
        return costs;
    }

private:
    Settings settings_for(std::span<const OptionTrial> trials) const {
        Settings settings = settings_;
        for (const OptionTrial& trial : trials)
            pack_->pack.options.set(settings, trial.option->name.text(), trial.to);
        return settings;
    }

    std::vector<Settings> settings_of(std::span<OptionTrial* const> trials) const {
        std::vector<Settings> all;
        for (const OptionTrial* trial : trials) all.push_back(settings_for({trial, 1}));
        return all;
    }

    /// The far end of a list is seldom what a player wants, and the next value may be.
    static std::vector<OptionTrial> steps_towards(std::span<const OptionTrial> ends) {
        std::vector<OptionTrial> steps;
        for (const OptionTrial& end : ends) {
            const std::vector<std::string_view> values = values_in_order(*end.option);
            const auto from = std::ranges::find(values, end.from);
            if (end.change.milliseconds >= 0 || from == values.end()) continue;
            const std::string_view next = from[end.to == values.front() ? -1 : 1];
            if (next != end.to) steps.push_back({end.option, end.from, next});
        }
        return steps;
    }

    void try_all(std::vector<OptionTrial>& trials, bool tries_live) {
        std::vector<OptionTrial*> all;
        all.reserve(trials.size());
        for (OptionTrial& trial : trials) all.push_back(&trial);
        const std::vector<bool> effects = loader_.find_effects(settings_of(all));
        std::vector<OptionTrial*> left;
        for (std::size_t index = 0; index < all.size(); ++index) {
            if (effects[index]) left.push_back(all[index]);
        }
        total_ += left.size();
        if (tries_live) try_as_uniforms(left);
        for (std::size_t first = 0; first < left.size(); first += trials_in_a_batch)
            try_compiled(
                std::span(left).subspan(first, std::min(trials_in_a_batch, left.size() - first)));
    }

    /// Most options are numbers that only tint or scale something. As uniforms they need no
    /// compiling, and those that leave the time alone are then done with.
    void try_as_uniforms(std::vector<OptionTrial*>& left) {
        std::vector<Symbol> live;
        const std::vector<Symbol> numbers = number_options(pack_->pack.options);
        for (const OptionTrial* trial : left) {
            if (contains(numbers, trial->option->name)) add_once(live, trial->option->name);
        }
        if (live.size() < 2) return;
        meter_.session.set_live_options(live);
        meter_.load(pack_, Configuration(pack_->pack, settings_));
        const FrameReading usual = meter_.read(4 * frames_for_a_trial);
        std::erase_if(left, [&](OptionTrial* trial) {
            // At 0 a driver can drop what the number scales, which a uniform would hide.
            if (!contains(live, trial->option->name) || parse_number(trial->to) == 0 ||
                parse_number(trial->from) == 0 || !meter_.session.adjust(settings_for({trial, 1})))
                return false;
            try {
                compare(*trial, usual, meter_.read(frames_for_a_trial));
            } catch (const LoadError&) {
                return false;  // It is thrown again when it is compiled.
            }
            if (trial->change.milliseconds == 0) progress_(++done_, total_);
            return trial->change.milliseconds == 0;
        });
        meter_.session.set_live_options({});
    }

    void try_compiled(std::span<OptionTrial* const> batch) {
        const std::vector<Settings> settings = settings_of(batch);
        loader_.prepare(settings);
        FrameReading usual;
        for (std::size_t index = 0; index < batch.size(); ++index) {
            if (index % trials_in_a_row == 0) usual = usual_now();
            try_one(*batch[index], settings[index], usual);
            progress_(++done_, total_);
        }
    }

    void try_one(OptionTrial& trial, const Settings& settings, const FrameReading& usual) {
        try {
            loader_.load(settings);
            compare(trial, usual, meter_.read(frames_for_a_trial));
            // Of hundreds of readings, some are off by chance.
            const Timing change = trial.change;
            if (meter_.has_clock() && change.milliseconds != 0 &&
                std::abs(change.milliseconds) < 3 * change.noise)
                compare(trial, usual, meter_.read(4 * frames_for_a_trial));
        } catch (const LoadError& failed) {
            trial.outcome = OptionTrial::Outcome::DoesNotLoad;
            trial.change = {};
            trial.error = failed.diagnostics.front().message.text();
            // A driver can repeat itself for pages.
            trial.error.resize(std::min<std::size_t>(trial.error.size(), 200));
        }
    }

    /// A GPU's speed drifts as it warms, and how far is part of the noise.
    FrameReading usual_now() {
        if (!meter_.has_clock()) return usual_;
        loader_.load(settings_);
        FrameReading now = meter_.read(4 * frames_for_a_trial);
        now.noise = std::max(now.noise, std::abs(now.milliseconds - last_milliseconds_));
        last_milliseconds_ = now.milliseconds;
        return now;
    }

    static void compare(OptionTrial& trial, const FrameReading& usual,
                        const FrameReading& reading) {
        trial.outcome = OptionTrial::Outcome::Measured;
        trial.change = difference_of(usual, reading);
        trial.picture = {usual.picture, reading.picture};
    }

    void advise(OptionCosts& costs) {
        const Menu menu(pack_->pack);
        for (const OptionTrial& trial : costs.trials) {
            const bool is_new =
                std::ranges::count(costs.advice, trial.option, &OptionTrial::option) == 0;
            if (trial.worth() > 0 && is_new && costs.advice.size() < 3 &&
                menu.offers(trial.option->name.text()))
                costs.advice.push_back(trial);
        }
        if (costs.advice.empty()) return;
        const Settings together = settings_for(costs.advice);
        loader_.prepare({&together, 1});
        try_one(costs.together, together, usual_now());
    }

    Meter& meter_;
    const std::shared_ptr<OpenPack>& pack_;
    const std::function<void(std::size_t, std::size_t)>& progress_;
    Settings settings_;
    FrameReading usual_;
    TrialLoader loader_;
    double last_milliseconds_ = usual_.milliseconds;
    std::size_t done_ = 0;
    std::size_t total_ = 0;
};

}  // namespace

double OptionTrial::worth() const {
    // Changes far below what can be seen are all alike.
    constexpr double least_change = 0.002;
    return -change.milliseconds / (picture.mean + picture.plain / 20 + least_change);
}

OptionCosts rank_options(Meter& meter, const std::shared_ptr<OpenPack>& pack,
                         std::span<const Option* const> options,
                         const std::function<void(std::size_t done, std::size_t all)>& progress) {
    return OptionRanking(meter, pack, progress).rank(options);
}

}  // namespace shaderpack
