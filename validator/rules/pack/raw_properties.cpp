#include <fmt/core.h>

#include "validator/rules/pack/entries.h"
#include "validator/rules/pack/property_table.h"
#include "validator/rules/pack/rules.h"
#include "validator/rules/pack/wording.h"

namespace shaderpack {
namespace {

bool has_condition_between(const LexedFile& file, Location first, Location last) {
    return std::any_of(file.steps.begin(), file.steps.end(), [&](const Step& step) {
        return step.is_conditional() && first < step.location && step.location < last;
    });
}

void check_optional_features(const Pack& pack, Diagnostics& diagnostics) {
    const Property* list = pack.raw_properties.find("iris.features.optional");
    if (list == nullptr) return;
    const std::vector<std::string> known = feature_names();
    for (const std::string_view word : split_words(list->value.text())) {
        const std::string name = to_upper(word);
        if (contains(known, name) || name == "TESSELATION_SHADERS") continue;
        diagnostics.push_back(with_suggestion(
            warning(Rule::UnknownFeature, list->value.place_of(word, pack.sources),
                    Message("`{}` is not a feature of Iris, so it is never turned on", word)),
            Suggestion(word).among(known)));
    }
}

}  // namespace

void check_raw_properties(const Pack& pack, Diagnostics& diagnostics) {
    check_optional_features(pack, diagnostics);
    for (const Replacement& replacement : find_replacements(pack.raw_properties)) {
        if (!is_raw_key(replacement.kept->key.text())) continue;
        const bool is_conditional = has_condition_between(
            *pack.properties_file("shaders.properties"), replacement.lost->key.location(0),
            replacement.kept->key.location(0));
        if (is_conditional && pack.environment.target.can(Capability::ConditionalMenus)) continue;
        Diagnostic& diagnostic =
            diagnostics.emplace_back(describe_replacement(replacement, pack.sources));
        if (is_conditional)
            diagnostic.help =
                "Iris reads menus, profiles and feature flags without looking at `#if`";
    }
    for (const StrayLine& stray :
         find_stray_lines(pack.raw_properties, pack.sources, is_property_key)) {
        if (is_raw_key(stray.owner->key.text()))
            diagnostics.push_back(describe_stray_line(stray, pack.sources));
    }
}

}  // namespace shaderpack
