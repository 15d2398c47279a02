#include <algorithm>

#include <fmt/core.h>

#include "validator/rules/pack/entries.h"
#include "validator/rules/pack/rules.h"
#include "validator/rules/pack/wording.h"

namespace shaderpack {
namespace {

constexpr std::string_view layers[] = {"layer.solid", "layer.cutout", "layer.cutout_mipped",
                                       "layer.translucent"};

/// A stray line may start with a mod's name, but that never has a dot before its first colon.
bool has_key_shape(std::string_view key) {
    return contains(key, '.');
}

/// Returns whether the key has a form that this file takes.
bool check_key(const Property& entry, const IdMap& map, const SourceMap& sources,
               Diagnostics& diagnostics) {
    const std::string_view key = entry.key.text();
    const auto report = [&](Rule rule, const char* problem, std::string help = {}) {
        diagnostics.push_back(warning(rule, entry.key.place(sources),
                                      Message("`{}` {}", key, problem), std::move(help)));
    };
    if (map.kind == IdMap::Kind::Block && key.starts_with("layer.")) {
        if (!contains(layers, key)) {
            report(Rule::UnknownProperty, "is not a render layer",
                   "the layers are " + quoted_list(layers));
        } else if (contains(entry.value.text(), '%')) {
            report(Rule::IgnoredProperty, "has a tag, which Iris ignores in a render layer",
                   "list the blocks by name");
        }
        return true;
    }
    std::string_view number = key;
    const auto id = consume(number, map.prefix()) && consume(number, ".") ? parse_integer(number)
                                                                          : std::nullopt;
    if (id && map.kind == IdMap::Kind::Block && (*id < -32768 || *id > 65535)) {
        report(Rule::IgnoredProperty, "has an ID that does not fit the 16 bits of `mc_Entity`",
               "keep block IDs from -32768 to 32767");
    }
    return id.has_value();
}

void check_keys(const IdMap& map, const SourceMap& sources, Diagnostics& diagnostics) {
    std::vector<std::string_view> unknown;
    for (const Property& entry : map.properties.entries) {
        if (!has_key_shape(entry.key.text()) && is_stray_line(entry, sources)) continue;
        if (!check_key(entry, map, sources, diagnostics)) unknown.emplace_back(entry.key.text());
    }
    if (unknown.empty()) return;
    diagnostics.push_back(
        warning(Rule::UnknownProperty, map.properties.find(unknown[0])->key.place(sources),
                Message("Iris ignores {} in {}.properties", quoted_names(unknown), map.prefix()),
                fmt::format("a key here is `{}.` and a whole number", map.prefix())));
    if (const std::string_view written = written_key(*map.properties.find(unknown[0]), sources);
        !written.empty() && written != unknown[0])
        diagnostics.back().help = advice_on_expanded_key(written);
    // An entry that was copied from another map keeps that one's prefix.
    std::vector<Edit> edits;
    for (const std::string_view key : unknown) {
        const std::string_view number = key.substr(key.find('.') + 1);
        const std::string meant = fmt::format("{}.{}", map.prefix(), number);
        if (!parse_integer(number) || map.properties.find(meant) != nullptr) continue;
        for (Edit& edit : replace_word(map.properties.find(key)->key.place(sources), key, meant))
            edits.push_back(std::move(edit));
    }
    diagnostics.back().offer(fmt::format("change the prefix to `{}.`", map.prefix()),
                             std::move(edits), Safety::Unsafe);
}

void check_replacement(const Replacement& replacement, const SourceMap& sources,
                       Diagnostics& diagnostics) {
    std::vector<std::string_view> kept = split_words(replacement.kept->value.text());
    std::sort(kept.begin(), kept.end());
    std::vector<std::string_view> lost = split_words(replacement.lost->value.text());
    std::erase_if(lost, [&](std::string_view word) {
        return std::binary_search(kept.begin(), kept.end(), word);
    });
    if (lost.empty()) return;
    diagnostics.push_back(describe_replacement(replacement, sources));
    diagnostics.back().help = "join the two lists, or give one of them another ID";
    diagnostics.back().fix = {};
}

}  // namespace

void check_id_keys(const Pack& pack, const IdMap& map, Diagnostics& diagnostics) {
    check_keys(map, pack.sources, diagnostics);
    for (const Replacement& replacement : find_replacements(map.properties, map.file)) {
        if (has_key_shape(replacement.kept->key.text()))
            check_replacement(replacement, pack.sources, diagnostics);
    }
    // A map that GLSL includes has lines of code between its entries.
    if (pack.graph.find(fmt::format("shaders/{}.properties", map.prefix())) != nullptr) return;
    for (const StrayLine& stray : find_stray_lines(map.properties, pack.sources, has_key_shape))
        diagnostics.push_back(describe_stray_line(stray, pack.sources));
}

}  // namespace shaderpack
