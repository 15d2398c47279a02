#include <map>

#include <fmt/core.h>
#include <tsl/robin_set.h>

#include "compiler/findings/edits.h"
#include "compiler/game/registries.h"
#include "compiler/source/text.h"
#include "validator/rules/pack/entries.h"
#include "validator/rules/pack/rules.h"
#include "validator/rules/pack/wording.h"

namespace shaderpack {
namespace {

bool is_name_character(char c) {
    return (c >= 'a' && c <= 'z') || is_digit(c) || c == '_' || c == '-' || c == '.';
}

bool is_name_of_anything(std::string_view name) {
    return is_game_name(IdMap::Kind::Item, name) || is_game_name(IdMap::Kind::Entity, name);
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

void offer_plain_names(Diagnostic& diagnostic, const Pack& pack, const IdMap& map,
                       std::span<const IdEntry* const> entries) {
    std::vector<Edit> edits;
    for (const IdEntry* entry : entries) {
        const std::string_view written(entry->word.data(), entry->name.data() + entry->name.size());
        std::string plain = to_lower(written);
        std::ranges::replace_if(
            plain, [](char c) { return c == ',' || c == ';'; }, ' ');
        for (Edit& edit :
             replace_word(map.place_of(*entry, written, pack.sources), written, trim(plain)))
            edits.push_back(std::move(edit));
    }
    diagnostic.offer("write the names in lower case, with spaces between them", std::move(edits),
                     Safety::Safe);
}

/// Iris takes a character from the word before each `block.`, and expects it to be a line's end.
bool report_if_cut(const Pack& pack, const IdMap& map, const IdEntry& entry,
                   Diagnostics& diagnostics) {
    const Location start = map.location_of(entry);
    if (!start) return false;
    const SourceFile& file = pack.sources.file_at(start);
    const std::string_view word =
        file.text().substr(start.offset - file.start().offset, entry.word.size() + 1);
    if (word.size() <= entry.word.size() || !word.starts_with(entry.word) ||
        !is_word_character(word.back()))
        return false;
    const Place place = file.place_of(word);
    if (continuation_of(place).empty()) return false;
    Diagnostic& diagnostic = diagnostics.emplace_back(warning(
        Rule::BrokenContinuation, place, Message("Iris drops the last letter of `{}`", word),
        "the last line of an entry that is in force must not end in `\\`"));
    diagnostic.cause = "entries that end in a continuation";
    if (entry.property + 1 < map.properties.entries.size())
        offer_to_end_entry(diagnostic, map.properties.entries[entry.property + 1].key.location(0),
                           pack.sources);
    return true;
}

/// A key among the names, which a `\` has joined to the entry above.
bool report_if_key(const Pack& pack, const IdMap& map, const IdEntry& entry,
                   Diagnostics& diagnostics) {
    std::string_view rest = entry.word;
    const bool is_numbered =
        consume(rest, map.prefix()) && consume(rest, ".") && !rest.empty() && is_digit(rest[0]);
    if (!is_numbered && !entry.word.starts_with("layer.")) return false;
    const std::string_view key = entry.word.substr(0, entry.word.find('='));
    Diagnostic& diagnostic = diagnostics.emplace_back(
        warning(Rule::BrokenContinuation, map.place_of(entry, key, pack.sources),
                Message("`{}` is read as part of `{}`, not as an entry", key,
                        map.properties.entries[entry.property].key.text()),
                "remove the `\\` from the end of the entry above"));
    diagnostic.cause = "entries that end in a continuation";
    offer_to_end_entry(diagnostic, map.location_of(entry), pack.sources);
    return true;
}

/// As `warped_wood` and `warped_door`: the word that differs is one of the game's too.
bool is_another_thing(std::string_view name, std::string_view meant) {
    const std::size_t last = name.rfind('_') + 1;
    return last > 0 && name.substr(0, last) == meant.substr(0, last) && !meant.starts_with(name) &&
           is_name_of_anything(fmt::format("oak_{}", name.substr(last)));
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
        if (refused == capital || refused == ',' || refused == ';')
            offer_plain_names(diagnostic, pack, map, entries);
        // Iris's source refuses a capital too, but published packs have them, so it may not be
        // fatal. Nothing shows that OptiFine stops at any of these.
        if (refused == capital || !target.can(Capability::StrictBlockNames))
            diagnostic.severity = Severity::Warning;
    }
}

}  // namespace

void check_id_names(const Pack& pack, const IdMap& map, Diagnostics& diagnostics) {
    if (map.kind == IdMap::Kind::Block) check_characters(pack, map, diagnostics);
    std::vector<const IdEntry*> unknown;
    tsl::robin_set<std::string_view> listed;
    for (const IdEntry& entry : map.entries) {
        const bool is_last =
            &entry == &map.entries.back() || (&entry)[1].property != entry.property;
        if ((is_last && report_if_cut(pack, map, entry, diagnostics)) ||
            report_if_key(pack, map, entry, diagnostics))
            continue;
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
        if (meant.empty() || listed.contains(meant) || is_another_thing(entry->name, meant))
            continue;
        // Entities had names such as `ItemFrame` up to 1.10.
        if (map.kind == IdMap::Kind::Entity && entry->name[0] >= 'A' && entry->name[0] <= 'Z')
            continue;
        if (map.kind == IdMap::Kind::Block &&
            !block_states(meant, pack.environment.target.minecraft))
            continue;
        Diagnostic& diagnostic = diagnostics.emplace_back(
            warning(Rule::MisspeltIdName, map.place_of(*entry, entry->name, pack.sources),
                    Message("the game has no {} `{}`", map.prefix(), entry->name),
                    fmt::format("did you mean `{}`?", meant)));
        if (text_at(diagnostic.place) == entry->name) diagnostic.offer(meant);
    }
}

}  // namespace shaderpack
