#include <algorithm>
#include <map>

#include <fmt/core.h>
#include <tsl/robin_set.h>

#include "compiler/findings/edits.h"
#include "compiler/game/registries.h"
#include "validator/rules/pack/rules.h"
#include "validator/rules/pack/wording.h"

namespace shaderpack {
namespace {

constexpr Rule state_rule = Rule::UnknownBlockState;

/// The filters of one block that are wrong in one way, wherever the map has them.
struct WrongFilters {
    std::vector<std::string> filters;
    Place first;
    std::string help;
};

using WrongByBlock = std::map<std::string_view, WrongFilters>;

class StateChecker {
public:
    StateChecker(const Pack& pack, const IdMap& map) : pack_(pack), map_(map) {}

    void check(const IdEntry& entry) {
        if (entry.is_tag || entry.space != "minecraft" || entry.states.empty()) return;
        const BlockStates* states = block_states(entry.name, pack_.environment.target.minecraft);
        if (states == nullptr) return;
        for (const auto& [property, values] : entry.states) {
            const auto state =
                std::find_if(states->begin(), states->end(),
                             [name = property](const auto& each) { return each.first == name; });
            if (state == states->end()) {
                add_property(entry, property, *states);
            } else {
                check_values(entry, *state, values);
            }
        }
    }

    void report(Diagnostics& diagnostics) const {
        report(
            properties_,
            Message(
                "is not a property in Minecraft {}, so Iris drops the filter and matches too much",
                mere_words(version_text(pack_.environment.target.minecraft))),
            diagnostics);
        report(values_, "is not a state in any version of the game, so it matches nothing",
               diagnostics);
    }

private:
    void add_property(const IdEntry& entry, std::string_view property, const BlockStates& states) {
        WrongFilters& wrong = properties_[entry.name];
        add_once(wrong.filters, property);
        if (wrong.first.line != 0) return;
        std::vector<std::string_view> names;
        for (const auto& state : states) names.push_back(state.first);
        wrong.first = map_.place_of(entry, property, pack_.sources);
        wrong.help = fmt::format("`{}` has {}", entry.name,
                                 names.empty() ? "no properties" : quoted_list(names));
    }

    void check_values(const IdEntry& entry, const BlockStates::value_type& state,
                      std::string_view values) {
        const std::vector<std::string_view> offered = split(state.second, ',');
        for (const std::string_view value : split(values, ',')) {
            // A value from another version matches nothing here, which is what its author wants.
            if (contains(offered, value) || ever_has_state(entry.name, state.first, value))
                continue;
            const Place place = map_.place_of(entry, value, pack_.sources);
            // Iris has cut its last letter, which broken-continuation reports.
            if (const std::string_view rest = text_after(place);
                text_at(place) == value && !rest.empty() && is_word_character(rest[0]))
                continue;
            WrongFilters& wrong = values_[entry.name];
            add_once(wrong.filters, fmt::format("{}={}", state.first, value));
            if (wrong.first.line != 0) continue;
            wrong.first = place;
            wrong.help =
                fmt::format("the values of `{}` are {}", state.first, quoted_list(offered));
        }
    }

    /// One slip is often copied to every kind of stair or slab, and is one thing to mend.
    static void report(const WrongByBlock& wrong, const Message& effect, Diagnostics& diagnostics) {
        std::map<std::vector<std::string>, std::vector<std::string_view>> blocks_by_filters;
        for (const auto& [block, each] : wrong) blocks_by_filters[each.filters].push_back(block);
        for (const auto& [filters, blocks] : blocks_by_filters) {
            const WrongFilters& first = wrong.at(blocks[0]);
            const std::vector<std::string_view> names(filters.begin(), filters.end());
            diagnostics.push_back(
                warning(state_rule, first.first,
                        Message("for {}, {}{} {}", quoted_names(blocks),
                                names.size() > 1 ? "each of " : "", quoted_names(names), effect),
                        first.help));
        }
    }

    const Pack& pack_;
    const IdMap& map_;
    WrongByBlock properties_;
    WrongByBlock values_;
};

void report_entries(const Pack& pack, const IdMap& map, std::span<const IdEntry* const> entries,
                    fmt::format_string<int> pattern, std::string help, Diagnostics& diagnostics) {
    if (entries.empty()) return;
    std::vector<std::string_view> words;
    for (const IdEntry* entry : entries) words.push_back(entry->word);
    diagnostics.push_back(warning(state_rule, map.place_of(*entries[0], words[0], pack.sources),
                                  Message(pattern, quoted_names(words)), std::move(help)));
}

Diagnostic describe_loose_filter(const IdEntry& entry, const Place& place) {
    Diagnostic diagnostic =
        warning(state_rule, place, Message("a space cuts `{}` off from its block", entry.word),
                "Iris then takes the block without this filter");
    diagnostic.cause = "filters after a space";
    const std::string_view before = text_before(place);
    const std::string_view gap = before.substr(before.find_last_not_of(" \t") + 1);
    if (gap.size() < before.size() && is_word_character(before[before.size() - gap.size() - 1]))
        diagnostic.offer("remove the space", {{on_line_of(place, gap)}}, Safety::Safe);
    return diagnostic;
}

/// A filter on an item or entity is harmless if the bare name is listed too.
void check_stateless(const Pack& pack, const IdMap& map, Diagnostics& diagnostics) {
    tsl::robin_set<std::string_view> bare;
    for (const IdEntry& entry : map.entries) {
        if (entry.states.empty()) bare.insert(entry.name);
    }
    std::vector<const IdEntry*> ignored;
    for (const IdEntry& entry : map.entries) {
        if (bare.insert(entry.name).second) ignored.push_back(&entry);
    }
    report_entries(pack, map, ignored, "Iris ignores {}, because only blocks have states",
                   "write the name alone", diagnostics);
    std::vector<Edit> edits;
    for (const IdEntry* entry : ignored) {
        const std::string_view name(entry->word.data(), entry->name.data() + entry->name.size());
        for (Edit& edit :
             replace_word(map.place_of(*entry, entry->word, pack.sources), entry->word, name))
            edits.push_back(std::move(edit));
    }
    // The ID may have been meant for one state only.
    if (!ignored.empty())
        diagnostics.back().offer("drop the filters", std::move(edits), Safety::Unsafe);
}

}  // namespace

void check_block_states(const Pack& pack, const IdMap& map, Diagnostics& diagnostics) {
    if (map.kind != IdMap::Kind::Block) return check_stateless(pack, map, diagnostics);
    StateChecker checker(pack, map);
    std::vector<const IdEntry*> malformed;
    std::vector<const IdEntry*> numbered;
    for (const IdEntry& entry : map.entries) {
        if (entry.word.starts_with(':')) {
            diagnostics.push_back(
                describe_loose_filter(entry, map.place_of(entry, entry.word, pack.sources)));
            continue;
        }
        const std::string_view last = entry.word.substr(entry.word.rfind(':') + 1);
        const bool is_number =
            !last.empty() && last.find_first_not_of("0123456789,-") == std::string_view::npos;
        if (entry.has_bad_filter) (is_number ? numbered : malformed).push_back(&entry);
        checker.check(entry);
    }
    checker.report(diagnostics);
    report_entries(pack, map, malformed, "Iris cannot read all of {}",
                   "write `namespace:name:property=value`, with a space before the next block",
                   diagnostics);
    report_entries(pack, map, numbered, "Iris ignores the number in {}",
                   "only the game up to 1.12 tells blocks apart by number", diagnostics);
    if (!numbered.empty()) diagnostics.back().severity = Severity::Note;
}

}  // namespace shaderpack
