#include "validator/sweep/explorer.h"

#include <algorithm>
#include <deque>

namespace shaderpack {

Explorer::Explorer(const OptionSpace& space, const MacroIndex* macros,
                   const Settings& start_settings, const Observation& start, Run run)
    : space_(space),
      macros_(macros),
      start_settings_(start_settings),
      start_(start),
      run_(std::move(run)),
      finder_(space),
      start_equivalence_(finder_.find(start, start_settings)),
      outlines_(start.stages.size()),
      singles_(space.axes().size()),
      reached_(start.sources.size()) {
    note_branches(start);
    for (std::size_t i = 0; macros != nullptr && i < start.stages.size(); ++i) {
        if (start.stages[i]->tree) outlines_[i].emplace(*start.stages[i]->tree);
    }
}

Equivalence Explorer::run(std::span<const Change> changes, bool only_those, Footprint* footprint) {
    const Settings settings = space_.with(start_settings_, changes);
    const Observation observation = run_(settings);
    note_branches(observation);
    if (footprint != nullptr) find_footprint(changes[0], observation, *footprint);
    Equivalence equivalence =
        finder_.find(observation, settings, only_those ? changes : std::span<const Change>());
    // The properties decide whether and how a program runs, and this run has not seen what they
    // read.
    if (observation.context != start_.context) {
        for (const Change& change : changes) {
            equivalence.values[change.option] =
                ValueSet::only(change.value, space_.axes()[change.option].values.size());
        }
    }
    return equivalence;
}

void Explorer::note_branches(const Observation& observation) {
    for (std::size_t i = 0; i < std::min(observation.sources.size(), reached_.size()); ++i) {
        // Most conditions come out as they did at the start.
        const std::vector<Condition>& usual = start_.sources[i]->conditions;
        std::size_t next = &observation == &start_ ? usual.size() : 0;
        for (const Condition& condition : observation.sources[i]->conditions) {
            constexpr std::size_t look_ahead = 24;
            const std::size_t end = std::min(usual.size(), next + look_ahead);
            std::size_t at = next;
            while (at < end && usual[at].step != condition.step) ++at;
            if (at < end) next = at + 1;
            if (at == end || usual[at].taken != condition.taken)
                reached_[i].insert({condition.step, condition.taken});
        }
    }
}

void Explorer::find_footprint(Change change, const Observation& observation,
                              Footprint& footprint) const {
    footprint.is_everything = observation.context != start_.context;
    for (std::uint32_t i = 0; i < start_.sources.size() && !footprint.is_everything; ++i) {
        macros_->add_change(space_.axes()[change.option].name, *start_.sources[i],
                            *observation.sources[i], footprint.macros);
        if (start_.stages.empty()) {
            // Entries of properties depend on each other in too many ways to tell apart.
            const auto& [before, after] =
                std::tie(start_.sources[i]->tokens, observation.sources[i]->tokens);
            const auto same = [](const Token& a, const Token& b) { return a.symbol == b.symbol; };
            if (!std::equal(before.begin(), before.end(), after.begin(), after.end(), same))
                footprint.stretches.push_back({i, 0, 0});
        } else if (observation.stages[i]->content != start_.stages[i]->content) {
            footprint.is_everything = !outlines_[i] || !observation.stages[i]->tree;
            if (!footprint.is_everything)
                outlines_[i]->add_change(Outline(*observation.stages[i]->tree), i, footprint);
        }
    }
    footprint.sort();
}

const ValueSet& Explorer::values_of(const Equivalence& equivalence, std::uint32_t option) const {
    const auto found = equivalence.values.find(option);
    return found != equivalence.values.end() ? found->second : space_.axes()[option].all;
}

void Explorer::try_values(const OnValues& on_values, Shard shard) {
    const bool for_pairs = macros_ != nullptr;
    for (auto [option, covered] : start_equivalence_.values) {
        if (!shard.has(space_.axes()[option].turn)) continue;
        while (const auto value = covered.first_missing()) {
            Single single{{option, static_cast<std::uint32_t>(*value)}};
            single.equivalence =
                run({&single.change, 1}, !for_pairs, for_pairs ? &single.footprint : nullptr);
            const ValueSet& values = values_of(single.equivalence, option);
            covered.add(values);
            if (on_values) on_values(single.change, values);
            if (for_pairs) singles_[option].push_back(std::move(single));
        }
    }
}

void Explorer::try_pairs() {
    // Any other pair has an option whose value makes no difference, whatever the other's is.
    const std::size_t count = space_.axes().size();
    std::vector<bool> matters(count * count);
    const auto note = [&](std::uint32_t a, std::uint32_t b) {
        matters[std::min(a, b) * count + std::max(a, b)] = a != b;
    };
    for (const auto& [a, b] : start_equivalence_.compared_together) note(a, b);
    for (const std::vector<Single>& singles : singles_) {
        for (const Single& single : singles) {
            for (const auto& [other, values] : single.equivalence.values)
                note(single.change.option, other);
            for (const auto& [a, b] : single.equivalence.compared_together) {
                if (a == single.change.option || b == single.change.option) note(a, b);
            }
        }
    }
    for (std::size_t pair = 0; pair < matters.size(); ++pair) {
        if (matters[pair]) cover_pair(pair / count, pair % count);
    }
}

void Explorer::cover_pair(std::uint32_t first, std::uint32_t second) {
    const std::size_t rows = space_.axes()[first].values.size();
    std::vector<Rectangle> covered;
    std::deque<ValueSet> owned;
    const auto add = [&](const Equivalence& equivalence, std::uint32_t row) {
        const bool is_one_row = equivalence.compared_together.contains({first, second});
        covered.push_back({is_one_row ? &owned.emplace_back(ValueSet::only(row, rows))
                                      : &values_of(equivalence, first),
                           &values_of(equivalence, second)});
    };
    const std::uint32_t start_row = space_.value_in(start_settings_, first);
    add(start_equivalence_, start_row);
    for (const Single& single : singles_[first]) add(single.equivalence, single.change.value);
    for (const Single& single : singles_[second]) add(single.equivalence, start_row);
    for (const Single& a : singles_[first]) {
        for (const Single& b : singles_[second]) {
            if (!meet(a.footprint, b.footprint))
                covered.push_back(
                    {&values_of(a.equivalence, first), &values_of(b.equivalence, second)});
        }
    }

    std::deque<Equivalence> runs;
    ValueSet columns(space_.axes()[second].values.size());
    for (std::uint32_t row = 0; row < rows; ++row) {
        columns.clear();
        for (const Rectangle& rectangle : covered) {
            if (rectangle.first->has(row)) columns.add(*rectangle.second);
        }
        while (const auto column = columns.first_missing()) {
            const Change changes[] = {{first, row}, {second, static_cast<std::uint32_t>(*column)}};
            add(runs.emplace_back(run(changes, true)), row);
            columns.add(*covered.back().second);
        }
    }
}

void Explorer::try_branches(std::size_t source, const BranchSolutions& solved) {
    std::set<std::vector<Change>> tried;
    for (const auto& [branch, changes] : solved.solutions) {
        // Single changes have been tried, here or in another shard.
        if (changes.size() > 1 && !reached_[source].contains(branch) &&
            tried.insert(changes).second)
            note_branches(run_(space_.with(start_settings_, changes)));
    }
}

}  // namespace shaderpack
