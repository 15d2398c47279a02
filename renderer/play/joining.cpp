#include "renderer/play/joining.h"

#include "compiler/source/parallel.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

constexpr int rounds = 6;

using Party = std::vector<Joinable>;

bool agree(const Joinable& one, const Joinable& other) {
    for (const auto& [option, value] : one.moves) {
        for (const auto& [others_option, others_value] : other.moves) {
            if (option == others_option && value != others_value) return false;
        }
    }
    return true;
}

/// Neighbours in a pack's settings often hide each other, so they are dealt to different parties.
std::vector<Party> deal(std::vector<Joinable> tests) {
    std::vector<Party> parties((tests.size() + most_parts - 1) / most_parts);
    for (std::size_t index = 0; index < tests.size(); ++index) {
        const auto has_room = [&](const Party& party) {
            return party.size() < most_parts &&
                   std::ranges::all_of(party, std::bind_front(agree, std::cref(tests[index])));
        };
        std::size_t step = 0;
        while (step < parties.size() && !has_room(parties[(index + step) % parties.size()])) ++step;
        Party& party = step < parties.size() ? parties[(index + step) % parties.size()]
                                             : parties.emplace_back();
        party.push_back(std::move(tests[index]));
    }
    return parties;
}

Playtest joined(const Party& party) {
    Playtest whole = party.front().test;
    if (party.size() == 1) return whole;
    for (const Joinable& part : party) {
        for (const auto& [option, value] : part.moves)
            whole.plan->pack->options.set(whole.settings, option->name.text(), value);
        for (const GameState* state : part.test.states) add_once(whole.states, state);
        for (const Symbol slider : part.test.sliders) add_once(whole.sliders, slider);
        whole.parts.push_back(part.test);
    }
    std::ranges::sort(whole.states);
    return whole;
}

/// Takes out those whose lines the others hide, until there are none.
Party take_hidden(Party& party, const AddedLines& added_lines, unsigned thread) {
    Party hidden;
    while (party.size() > 1) {
        const std::set<Hash> lines = added_lines(joined(party).settings, thread);
        const auto lost = std::stable_partition(
            party.begin(), party.end(),
            [&](const Joinable& part) { return std::ranges::includes(lines, part.added_lines); });
        if (lost == party.end()) break;
        const auto first = std::max(lost, party.begin() + 1);
        std::move(first, party.end(), std::back_inserter(hidden));
        party.erase(first, party.end());
    }
    return hidden;
}

}  // namespace

std::vector<Playtest> join_tests(std::vector<Joinable> tests, const AddedLines& added_lines,
                                 unsigned threads) {
    std::vector<Playtest> result;
    for (int round = 0; round < rounds; ++round) {
        std::vector<Party> parties = deal(std::exchange(tests, {}));
        std::vector<Party> hidden(parties.size());
        parallel_for(parties.size(), threads, [&](std::size_t index, unsigned thread) {
            hidden[index] = take_hidden(parties[index], added_lines, thread);
        });
        for (const Party& party : parties) result.push_back(joined(party));
        for (Party& some : hidden) std::ranges::move(some, std::back_inserter(tests));
    }
    for (Joinable& alone : tests) result.push_back(std::move(alone.test));
    return result;
}

}  // namespace shaderpack
