#include "compiler/pack/configuration.h"

#include <algorithm>

#include <fmt/core.h>

#include "compiler/pack/program_switch.h"
#include "compiler/preprocess/preprocessor.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

void read_properties(Configuration& configuration) {
    const Pack& pack = *configuration.pack;
    const LexedFile* file = pack.properties_file("shaders.properties");
    if (file == nullptr) return;
    Preprocessed& preprocessed = configuration.preprocessed;
    preprocessed =
        Preprocessor().run({*file, pack.properties_macros, configuration.settings, true});
    configuration.properties = read_shader_properties(
        parse_properties(properties_text(preprocessed, pack.sources, configuration.diagnostics)),
        pack.environment.loader(), pack.sources, configuration.diagnostics);
    configuration.options_read = preprocessed.options;
}

void disable_programs(Configuration& configuration) {
    const Pack& pack = *configuration.pack;
    const auto read = [&](std::string_view name) {
        if (const Option* option = pack.options.find(name))
            add_once(configuration.options_read, option->name);
        return true;
    };
    for (const auto& [path, condition] : configuration.properties.program_switches) {
        evaluate_program_switch(condition, read);
        if (!is_program_enabled(condition, pack.options, configuration.settings))
            configuration.disabled_programs.insert(path);
    }

    if (std::all_of(pack.profiles.begin(), pack.profiles.end(),
                    [](const Profile& profile) { return profile.disabled_programs.empty(); })) {
        return;
    }
    for (const Profile& profile : pack.profiles) {
        for (const auto& [name, value] : profile.values) read(name);
    }
    if (const Profile* current =
            matching_profile(pack.profiles, pack.options, configuration.settings)) {
        configuration.disabled_programs.insert(current->disabled_programs.begin(),
                                               current->disabled_programs.end());
    }
}

template <typename Resource>
void require_feature(Configuration& configuration, const std::vector<Resource>& resources,
                     std::string_view feature) {
    const Pack& pack = *configuration.pack;
    if (resources.empty() || pack.declares_feature(feature)) return;
    const LocatedText& key = configuration.properties.all.entries[resources[0].entry].key;
    configuration.diagnostics.push_back(error(
        Rule::UndeclaredFeature, key.place(pack.sources),
        Message("`{}` needs the feature flag {}", key.text(), feature),
        fmt::format("add {} to `iris.features.required` or `iris.features.optional`", feature)));
}

}  // namespace

bool is_program_enabled(std::string_view condition, const Options& options,
                        const Settings& settings) {
    const auto is_on = [&](std::string_view name) {
        const Option* option = options.find(name);
        return option == nullptr || !option->is_boolean || value_of(*option, settings) == "true";
    };
    return evaluate_program_switch(condition, is_on).value_or(true);
}

Configuration::Configuration(const Pack& configured, Settings player_settings)
    : Arrangement{&configured}, settings(std::move(player_settings)) {
    read_properties(*this);
    disable_programs(*this);
    std::sort(options_read.begin(), options_read.end());
    require_feature(*this, properties.storage_buffers, "SSBO");
    require_feature(*this, properties.images, "CUSTOM_IMAGES");
    glsl_macros = properties.flag("supportsColorCorrection").value_or(false)
                      ? pack->color_correcting_glsl_macros
                      : pack->glsl_macros;
}

}  // namespace shaderpack
