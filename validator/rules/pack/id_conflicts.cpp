#include <algorithm>
#include <map>

#include <fmt/core.h>
#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include "compiler/game/registries.h"
#include "compiler/source/hash.h"
#include "validator/rules/pack/entries.h"
#include "validator/rules/pack/rules.h"
#include "validator/rules/pack/wording.h"

namespace shaderpack {
namespace {

/// Whether `wider` matches every state that `narrower` does.
bool covers(const IdEntry& wider, const IdEntry& narrower) {
    return std::all_of(wider.states.begin(), wider.states.end(),
                       [&](const auto& filter) { return contains(narrower.states, filter); });
}

/// One bit for each filter, to rule out most pairs without comparing text.
std::uint64_t filter_bits(const IdEntry& entry) {
    std::uint64_t bits = 0;
    for (const auto& [property, value] : entry.states)
        bits |= std::uint64_t{1} << hash_of(value, hash_of(property)) % 64;
    return bits;
}

/// Not so for the words of a `//` comment, which Iris takes for names.
bool can_match(const IdMap& map, const IdEntry& entry) {
    return entry.is_tag || entry.space != "minecraft" || map.kind != IdMap::Kind::Block ||
           is_game_name(map.kind, entry.name) || parse_integer(entry.name);
}

/// An entry that never applies, and the one with another ID that takes its place.
struct Conflict {
    const IdEntry* lost;
    const IdEntry* kept;
};

/// By the key that each lost entry is under. Those of mods can run to hundreds, and form one group.
std::map<std::size_t, std::vector<Conflict>> find_conflicts(const IdMap& map) {
    std::vector<const IdEntry*> by_priority;
    for (const IdEntry& entry : map.entries) by_priority.push_back(&entry);
    if (map.kind != IdMap::Kind::Block) std::reverse(by_priority.begin(), by_priority.end());

    // The entries of one name form a chain, in order of priority.
    constexpr std::size_t none = 0;
    std::vector<std::size_t> next(by_priority.size(), none);
    std::vector<std::uint64_t> bits(by_priority.size());
    tsl::robin_map<Hash, std::size_t> first(by_priority.size() * 2);
    std::map<std::size_t, std::vector<Conflict>> conflicts;
    for (std::size_t index = 0; index < by_priority.size(); ++index) {
        const IdEntry& entry = *by_priority[index];
        if (entry.has_bad_filter || entry.word == "=" || entry.word.starts_with(':') ||
            (map.kind != IdMap::Kind::Block && !entry.states.empty()))
            continue;
        bits[index] = filter_bits(entry);
        const auto [chain, is_new] =
            first.emplace(hash_of(entry.name, hash_of(entry.space, entry.is_tag)), index);
        if (is_new) continue;
        std::size_t at = chain->second;
        while (next[at] != none &&
               ((bits[at] & ~bits[index]) != 0 || !covers(*by_priority[at], entry)))
            at = next[at];
        const IdEntry& other = *by_priority[at];
        if (!covers(other, entry)) {
            next[at] = index;
        } else if (other.id != entry.id && can_match(map, entry) &&
                   !is_more_conditional(*map.file, map.location_of(other),
                                        map.location_of(entry))) {
            conflicts[entry.space == "minecraft" ? entry.property : map.properties.entries.size()]
                .push_back({&entry, &other});
        }
    }
    return conflicts;
}

}  // namespace

void check_id_conflicts(const Pack& pack, const IdMap& map, Diagnostics& diagnostics) {
    for (const auto& [property, conflicts] : find_conflicts(map)) {
        std::vector<std::string_view> names;
        tsl::robin_set<std::string_view> named;
        for (const Conflict& conflict : conflicts) {
            if (named.insert(conflict.lost->word).second) names.push_back(conflict.lost->word);
        }
        const auto [lost, kept] = conflicts[0];
        Diagnostic& diagnostic = diagnostics.emplace_back(warning(
            Rule::ConflictingIds, map.place_of(*lost, lost->word, pack.sources),
            Message("{} entry already gives {} another ID",
                    map.kind == IdMap::Kind::Block ? "an earlier" : "a later", quoted_names(names)),
            map.kind == IdMap::Kind::Block ? "the first match wins, so put narrower entries first"
                                           : ""));
        diagnostic.related.push_back(
            {fmt::format("`{}` gets {} here, not {}", kept->word, kept->id, lost->id),
             map.place_of(*kept, kept->word, pack.sources)});
        diagnostic.cause = "conflicts in " + diagnostic.place.file;
        // Lists for mods are pasted together from other packs, and touch few players.
        if (lost->space != "minecraft") diagnostic.severity = Severity::Note;
        std::vector<Edit> edits;
        for (const Conflict& conflict : conflicts) {
            const std::string_view word = conflict.lost->word;
            for (Edit& edit :
                 replace_word(map.place_of(*conflict.lost, word, pack.sources), word, ""))
                edits.push_back(std::move(edit));
        }
        // The other entry may be the wrong one.
        diagnostic.offer("remove the words that never apply", std::move(edits), Safety::Unsafe);
    }
}

}  // namespace shaderpack
