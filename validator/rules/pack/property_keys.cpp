#include <fmt/core.h>

#include "compiler/findings/edits.h"
#include "compiler/pack/directive_table.h"
#include "validator/rules/pack/entries.h"
#include "validator/rules/pack/property_table.h"
#include "validator/rules/pack/rules.h"
#include "validator/rules/pack/wording.h"

namespace shaderpack {
namespace {

Suggestion suggest_key(std::string_view key) {
    Suggestion whole(key);
    for (const PlainProperty& property : plain_properties()) whole.consider(property.name);
    const std::size_t dot = key.find('.');
    if (dot == std::string_view::npos) return whole;
    for (const std::size_t end : {dot, key.rfind('.')}) {
        const std::string family = Suggestion(key.substr(0, end)).among(property_families()).best();
        if (!family.empty()) whole.consider(family + std::string(key.substr(end)));
    }
    return whole;
}

/// Mods read keys of their own from this file, under their own first word.
bool could_belong_to_mod(std::string_view key) {
    const std::size_t dot = key.find('.');
    if (dot == std::string_view::npos || key.starts_with("size.")) return false;
    const auto properties = plain_properties();
    return std::none_of(properties.begin(), properties.end(), [&](const PlainProperty& property) {
        return property.name.starts_with(key.substr(0, dot + 1));
    });
}

/// Such a key is there for whoever reads the file.
bool describes_pack(std::string_view key) {
    static const auto words =
        split_words("name author authors version description license credits");
    return contains(words, to_lower(key));
}

void check_unknown(const Property& entry, const Pack& pack, Diagnostics& diagnostics) {
    const std::string_view key = entry.key.text();
    if (describes_pack(key) || is_stray_line(entry, pack.sources) ||
        pack.options.find(written_key(entry, pack.sources)))
        return;
    Diagnostic diagnostic =
        warning(Rule::UnknownProperty, entry.key.place(pack.sources),
                Message("`{}` is not a key of shaders.properties, so it does nothing", key));
    for (const auto& [name, current, type] : directive_names()) {
        if (name.text() != key) continue;
        diagnostic.help = fmt::format("the loader reads it from GLSL, as a `const {}`", type);
        diagnostic.cause = "a constant in shaders.properties";
        return diagnostics.push_back(std::move(diagnostic));
    }
    const Suggestion suggestion = suggest_key(key);
    if (!suggestion.best().empty())
        return diagnostics.push_back(with_suggestion(std::move(diagnostic), suggestion));
    if (could_belong_to_mod(key)) return;
    diagnostic.cause = "keys that are like no real one";
    if (continuation_of(diagnostic.place).empty())
        diagnostic.offer("remove the line", {remove_line(diagnostic.place)}, Safety::Unsafe);
    diagnostics.push_back(std::move(diagnostic));
}

void check_value(const Property& entry, const PlainProperty& property, const Pack& pack,
                 Diagnostics& diagnostics) {
    const Loader& loader = pack.environment.loader();
    const SourceMap& sources = pack.sources;
    const std::string_view value = entry.value.text();
    std::vector<std::string_view> values = split_words(property.values);
    if (!loader.can(Capability::SafeZoneCulling)) std::erase(values, "safe_zone");
    if (values.empty() || contains(values, value) ||
        (property.name == "particles.ordering" && contains(values, to_lower(trim(value)))))
        return;
    const bool has_comment = contains(values, value.substr(0, value.find(' ')));
    diagnostics.push_back(with_suggestion(
        warning(
            Rule::IgnoredProperty, entry.value.place(sources),
            Message("`{}` is not a value of `{}`, so Iris ignores the entry", value, property.name),
            has_comment ? "Iris takes a comment after a value as part of it; give it its own line"
                        : "its values are " + quoted_list(values)),
        Suggestion(value).among(values)));
    const std::string_view first = value.substr(0, value.find_first_of(" \t;#/"));
    const std::string_view rest = trim(value.substr(first.size()));
    Diagnostic& diagnostic = diagnostics.back();
    diagnostic.cause = fmt::format("the value {}", value);
    if (pack.options.find(value) != nullptr)
        diagnostic.help = fmt::format(
            "a switch that is off has no value; write the entry under `#ifdef {}` and under "
            "`#else`",
            value);
    if (const Place& place = diagnostic.place;
        contains(values, first) && text_at(place).starts_with(first)) {
        const std::string_view after(text_at(place).data() + first.size(),
                                     place.line_text.data() + place.line_text.size());
        std::vector<Edit> edits = {{on_line_of(place, after)}};
        std::string_view comment = trim(after);
        const bool is_comment = consume(comment, "#") || consume(comment, "//");
        if (is_comment) edits.push_back(add_line_above(place, fmt::format("#{}", comment)));
        if (is_comment || rest.empty() || rest == ";")
            diagnostic.offer("leave only the value on this line", std::move(edits), Safety::Safe);
    }
    if (property.name == "particles.ordering" && loader.can(Capability::StrictParticleOrder)) {
        diagnostics.back().severity = Severity::Error;
        diagnostics.back().rule = Rule::InvalidProperty;
        diagnostics.back().message = Message("`{}` is not a value of `{}`", value, property.name);
    }
}

}  // namespace

void check_property_keys(const Arrangement& configuration, Diagnostics& diagnostics) {
    const Pack& pack = *configuration.pack;
    const Properties& properties = configuration.properties.all;
    for (const Property& entry : properties.entries) {
        if (!is_property_key(entry.key.text())) {
            check_unknown(entry, pack, diagnostics);
        } else if (const PlainProperty* plain = find_named(plain_properties(), entry.key.text())) {
            check_value(entry, *plain, pack, diagnostics);
        }
    }
    for (const Replacement& replacement :
         find_replacements(properties, pack.properties_file("shaders.properties"))) {
        const std::string_view key = replacement.kept->key.text();
        if (!is_property_key(key) || is_raw_key(key)) continue;
        diagnostics.push_back(describe_replacement(replacement, pack.sources));
        // A switch is repeated for each dimension, and so is its fault.
        if (const std::size_t slash = key.rfind('/'); slash != std::string_view::npos)
            diagnostics.back().cause = fmt::format("the repeats of {}", key.substr(slash));
    }
    for (const StrayLine& stray : find_stray_lines(properties, pack.sources, is_property_key)) {
        if (!is_raw_key(stray.owner->key.text()))
            diagnostics.push_back(describe_stray_line(stray, pack.sources));
    }
}

}  // namespace shaderpack
