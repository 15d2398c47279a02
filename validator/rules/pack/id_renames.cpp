#include <algorithm>
#include <map>

#include <tsl/robin_map.h>

#include "compiler/findings/edits.h"
#include "compiler/game/registries.h"
#include "compiler/source/text.h"
#include "validator/rules/pack/rules.h"

namespace shaderpack {
namespace {

/// The entries that one version of the game left behind, or has yet to bring.
struct Orphans {
    std::vector<std::string_view> written;
    std::vector<std::string_view> wanted;
    Place first;
    std::vector<Edit> edits;
};

/// What a tag holds is not known here, but `%leaves` or `%all_signs` says enough.
bool has_tag_like(const IdMap& map, std::string_view name) {
    return std::ranges::any_of(map.entries, [&](const IdEntry& entry) {
        return entry.is_tag && has_text(entry.name, name);
    });
}

}  // namespace

void check_id_renames(const Pack& pack, const IdMap& map, Diagnostics& diagnostics) {
    if (map.entries.empty()) return;
    const Version minecraft = pack.environment.target.minecraft;
    const std::vector<Rename> renames = renames_for(map.kind, minecraft);
    tsl::robin_map<std::string_view, const IdEntry*> first_entries;
    for (const Rename& rename : renames)
        first_entries[rename.absent] = first_entries[rename.present] = nullptr;
    for (const IdEntry& entry : map.entries) {
        const auto found = first_entries.find(entry.name);
        if (found != first_entries.end() && found->second == nullptr && !entry.is_tag &&
            entry.space == "minecraft")
            found.value() = &entry;
    }

    std::map<Version, Orphans> by_version;
    for (const auto& [absent, present, version] : renames) {
        const IdEntry* entry = first_entries[absent];
        if (entry == nullptr || first_entries[present] != nullptr || has_tag_like(map, absent))
            continue;
        // The older name speaks for it: beside `tallgrass`, `grass` is the block of earth.
        first_entries[present] = entry;
        Orphans& orphans = by_version[version];
        if (orphans.written.empty())
            orphans.first = map.place_of(*entry, entry->name, pack.sources);
        orphans.written.push_back(absent);
        orphans.wanted.push_back(present);
        // The new name takes the filters that each entry has for the old one.
        for (const IdEntry& each : map.entries) {
            if (each.name != absent || each.is_tag || each.space != "minecraft") continue;
            const Place place = map.place_of(each, each.word, pack.sources);
            std::string renamed(each.word);
            renamed.replace(each.name.data() - each.word.data(), each.name.size(), present);
            if (text_at(place) == each.word)
                orphans.edits.push_back(insert_after(place, ' ' + renamed));
        }
    }
    for (auto& [version, orphans] : by_version) {
        diagnostics.push_back(
            warning(Rule::RenamedId, orphans.first,
                    Message("Minecraft {} has no {} {}, and no entry has {}",
                            mere_words(version_text(minecraft)), map.prefix(),
                            quoted_names(orphans.written), quoted_names(orphans.wanted)),
                    fmt::format("the game changed the name in {}; list both, since a name that the "
                                "game lacks is ignored",
                                version_text(version))));
        diagnostics.back().offer("list the new names too", std::move(orphans.edits), Safety::Safe);
        diagnostics.back().cause = "renames in " + orphans.first.file;
    }
}

}  // namespace shaderpack
