#include "compiler/pack/id_maps.h"

#include <fmt/core.h>

#include "compiler/preprocess/preprocessor.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// Iris mends two things in ID maps alone: a continued line carries on over the gaps that
/// directives leave, and `block.` always starts an entry, at the cost of the character before it.
LocatedText mend_continuations(const LocatedText& source) {
    const std::string_view text = source.text();
    LocatedText joined;
    std::size_t copied = 0;
    for (std::size_t at = text.find("\\\n"); at != std::string_view::npos;
         at = text.find("\\\n", at + 1)) {
        const std::size_t gap_end = text.rfind('\n', text.find_first_not_of(" \t\n", at + 1));
        if (gap_end == at + 1) continue;
        joined.append(source, copied, at);
        joined.append(" ", source.location(at));
        copied = gap_end + 1;
    }
    joined.append(source, copied, text.size());

    const std::string_view all = joined.text();
    LocatedText result;
    copied = 0;
    for (std::size_t at = all.find("block.", 1); at != std::string_view::npos;
         at = all.find("block.", at + 1)) {
        const std::size_t before = all.find_last_not_of(' ', at - 1);
        if (before == std::string_view::npos || before < copied || is_blank(all[before])) continue;
        result.append(joined, copied, before);
        result.append("\n", joined.location(before));
        copied = at;
    }
    result.append(joined, copied, all.size());
    return result;
}

IdEntry parse_entry(std::string_view word) {
    IdEntry entry{.word = word};
    entry.is_tag = consume(word, "%");
    const auto take_part = [&word] {
        const std::string_view part = word.substr(0, word.find(':'));
        word.remove_prefix(std::min(part.size() + 1, word.size()));
        return part;
    };
    entry.name = take_part();
    if (!word.empty() && !contains(word.substr(0, word.find(':')), '=')) {
        entry.space = entry.name;
        entry.name = take_part();
    }
    while (!word.empty()) {
        const std::string_view filter = take_part();
        const std::size_t sign = filter.find('=');
        if (sign < filter.size() - 1 && sign == filter.rfind('=') && !filter.empty()) {
            entry.states.emplace_back(filter.substr(0, sign), filter.substr(sign + 1));
        } else {
            entry.has_bad_filter = true;
        }
    }
    return entry;
}

/// Iris drops a filter on a property that the block does not have.
bool states_match(const BlockStates& filters, const BlockStates& states) {
    for (const auto& [property, allowed] : filters) {
        for (const auto& [name, value] : states) {
            if (name == property && !contains(split(allowed, ','), value)) return false;
        }
    }
    return true;
}

}  // namespace

IdMap::IdMap(Kind map_kind, const Pack& pack, const Settings& settings, Diagnostics& diagnostics)
    : kind(map_kind), file(pack.properties_file(fmt::format("{}.properties", prefix()))) {
    if (file == nullptr) return;
    preprocessed = Preprocessor().run({*file, pack.id_map_macros, settings, true});
    properties = parse_properties(
        mend_continuations(properties_text(preprocessed, pack.sources, diagnostics)));
    preprocessed.tokens = {};
    report_bad_escape(properties, pack.sources, diagnostics);

    for (std::size_t index = 0; index < properties.entries.size(); ++index) {
        std::string_view key = properties.entries[index].key.text();
        const auto id =
            consume(key, prefix()) && consume(key, ".") ? parse_integer(key) : std::nullopt;
        if (!id) continue;
        for (const std::string_view word : split_words(properties.entries[index].value.text())) {
            IdEntry& entry = entries.emplace_back(parse_entry(word));
            entry.id = static_cast<int>(*id);
            entry.property = index;
        }
    }
}

std::optional<int> IdMap::find(std::string_view name, const BlockStates& states,
                               std::span<const std::string_view> tags) const {
    // For blocks the first match wins and names beat tags; for the others the last match wins.
    std::optional<int> found;
    const auto is_named = [](const IdEntry& entry, std::string_view whole) {
        if (!whole.ends_with(entry.name)) return false;
        whole.remove_suffix(entry.name.size());
        return whole.empty()
                   ? entry.space == "minecraft"
                   : whole.ends_with(':') && whole.substr(0, whole.size() - 1) == entry.space;
    };
    for (const IdEntry& entry : entries) {
        const auto is_entry = [&](std::string_view whole) { return is_named(entry, whole); };

        if (kind != Kind::Block) {
            if (is_entry(name) && !entry.is_tag && entry.states.empty()) found = entry.id;
        } else if (entry.is_tag) {
            if (!found && std::ranges::any_of(tags, is_entry) && states_match(entry.states, states))
                found = entry.id;
        } else if (is_entry(name) && states_match(entry.states, states)) {
            return entry.id;
        }
    }
    return found;
}

Location IdMap::location_of(const IdEntry& entry) const {
    const LocatedText& list = properties.entries[entry.property].value;
    return list.location(entry.word.data() - list.text().data());
}

Place IdMap::place_of(const IdEntry& entry, std::string_view part, const SourceMap& sources) const {
    return properties.entries[entry.property].value.place_of(part, sources);
}

std::string_view IdMap::prefix() const {
    return kind == Kind::Block ? "block" : kind == Kind::Item ? "item" : "entity";
}

}  // namespace shaderpack
