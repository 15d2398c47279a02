#include <map>

#include <fmt/core.h>
#include <tsl/robin_set.h>

#include "compiler/game/registries.h"
#include "compiler/source/text.h"
#include "validator/rules/pack/rules.h"
#include "validator/rules/pack/wording.h"

namespace shaderpack {
namespace {

bool is_name_character(char c) {
    return (c >= 'a' && c <= 'z') || is_digit(c) || c == '_' || c == '-' || c == '.';
}

/// The first character that the game refuses in a block's name; 0 if there is none.
char refused_character(const IdEntry& entry) {
    for (const char c : entry.space) {
        if (!is_name_character(c)) return c;
    }
    for (const char c : entry.name) {
        if (!is_name_character(c) && c != '/') return c;
    }
    return 0;
}

/// One finding for each kind of character, since a habit such as commas runs through a whole file.
void check_characters(const Pack& pack, const IdMap& map, Diagnostics& diagnostics) {
    constexpr char capital = 'A';
    const Target& target = pack.environment.target;
    const char of_tags = target.can(Capability::BlockTags) ? '\0' : '%';
    std::map<char, std::vector<const IdEntry*>> by_character;
    for (const IdEntry& entry : map.entries) {
        const char refused = entry.is_tag ? of_tags : refused_character(entry);
        if (refused != 0)
            by_character[is_word_character(refused) ? capital : refused].push_back(&entry);
    }
    for (const auto& [refused, entries] : by_character) {
        std::vector<std::string_view> words;
        for (const IdEntry* entry : entries) words.push_back(entry->word);
        Diagnostic& diagnostic = diagnostics.emplace_back(error(
            Rule::InvalidBlockName, map.place_of(*entries[0], words[0], pack.sources),
            Message("a block's name cannot hold {}, as in {}",
                    refused == capital ? "a capital letter" : Message("`{}`", refused),
                    quoted_names(words)),
            entries[0]->is_tag ? "tags need Iris 1.7; put them inside `#ifdef IRIS_TAG_SUPPORT`"
                               : "names have only lower-case letters, digits and `_-./`, and "
                                 "spaces separate them"));
        // Iris's source refuses a capital too, but published packs have them, so it may not be
        // fatal. Nothing shows that OptiFine stops at any of these.
        if (refused == capital || !target.can(Capability::StrictBlockNames))
            diagnostic.severity = Severity::Warning;
    }
}

bool is_name_of_anything(std::string_view name) {
    return is_game_name(IdMap::Kind::Item, name) || is_game_name(IdMap::Kind::Entity, name);
}

}  // namespace

void check_id_names(const Pack& pack, const IdMap& map, Diagnostics& diagnostics) {
    if (map.kind == IdMap::Kind::Block) check_characters(pack, map, diagnostics);
    std::vector<const IdEntry*> unknown;
    tsl::robin_set<std::string_view> listed;
    for (const IdEntry& entry : map.entries) {
        if (map.kind == IdMap::Kind::Block && entry.space == "minecraft" &&
            refused_character(entry) != 0)
            continue;
        if (entry.is_tag || entry.space != "minecraft" || !listed.insert(entry.name).second)
            continue;
        if (!is_name_of_anything(entry.name)) unknown.push_back(&entry);
    }
    // Packs list names from mods and future versions, so only a near miss that leaves the real
    // thing without an ID is a fault.
    for (const IdEntry* entry : unknown) {
        const std::string meant = closest_game_name(map.kind, entry->name);
        if (meant.empty() || listed.contains(meant)) continue;
        if (map.kind == IdMap::Kind::Block &&
            !block_states(meant, pack.environment.target.minecraft))
            continue;
        Diagnostic& diagnostic = diagnostics.emplace_back(
            warning(Rule::MisspeltIdName, map.place_of(*entry, entry->name, pack.sources),
                    Message("the game has no {} `{}`", map.prefix(), entry->name),
                    fmt::format("did you mean `{}`?", meant)));
        diagnostic.offer(meant);
    }
}

}  // namespace shaderpack
