#include "compiler/package/bake/equivalence.h"

#include <algorithm>

#include <fmt/core.h>

#include "compiler/pack/id_maps.h"
#include "compiler/spirv/batch.h"

namespace shaderpack {
namespace {

/// What a pack is to the loader, as values by the name of what they describe.
using Behaviour = std::map<std::string, std::string>;

std::string directives_text(const StageDirectives& directives) {
    std::string text;
    for (const ConstDirective& each : directives.constants) {
        text += fmt::format("{} {}", each.name, each.format != nullptr ? each.format->name : "");
        for (const double number : each.numbers) text += fmt::format(" {}", number);
    }
    if (!directives.targets) return text;
    text += " targets";
    for (const int buffer : directives.targets->buffers) text += fmt::format(" {}", buffer);
    return text;
}

void add_properties(const Configuration& configuration, Behaviour& behaviour) {
    const Pack& pack = *configuration.pack;
    for (const Property& entry : configuration.properties.all.entries) {
        // Switches show in which programs there are.
        const std::string& key = entry.key.text();
        if (!is_raw_key(key) && !key.starts_with("program."))
            behaviour["the property " + key] = entry.value.text();
    }
    for (const CustomTexture& texture : configuration.properties.textures)
        behaviour["the file " + texture.path] =
            pack.files.has(path_of_data(texture.path)) ? "present" : "";
    for (const std::string& feature : feature_names())
        behaviour["the feature " + feature] = pack.declares_feature(feature) ? "declared" : "";
    for (const IdMap::Kind kind : {IdMap::Kind::Block, IdMap::Kind::Item, IdMap::Kind::Entity}) {
        Diagnostics reported_by_check;
        const IdMap map(kind, pack, configuration.settings, reported_by_check);
        for (const Property& entry : map.properties.entries)
            behaviour[fmt::format("{} in {}.properties", entry.key.text(), map.prefix())] =
                entry.value.text();
    }
}

Behaviour behaviour_of(const Pack& pack, const Settings& settings, unsigned threads) {
    std::vector<Dimension> dimensions = pack.dimensions.dimensions;
    dimensions.push_back(pack.dimensions.find("other"));
    const Setup setup("", Configuration(pack, settings), dimensions);
    const SpirvBatch batch(std::array{&setup}, threads);

    Behaviour behaviour;
    add_properties(setup.configuration, behaviour);
    for (const Dimension& dimension : dimensions)
        behaviour["the folder of " + dimension.name] = dimension.folder;
    for (const BatchProgram& program : batch.programs()) {
        const std::string& path = program.use.program->stages.back().file->source->path();
        behaviour["the directives of " + path] = directives_text(program.directives);
        std::string& code = behaviour["the code of " + path];
        for (const BatchStage* stage : program.stages)
            code += fmt::format("{:x} ", stage->key.hash());
    }
    return behaviour;
}

std::string first_difference(const Behaviour& source, const Behaviour& baked) {
    const auto [a, b] = std::mismatch(
        source.begin(), source.end(), baked.begin(), baked.end(), [](const auto& x, const auto& y) {
            // A program that does not parse here may have lost its fault with an unused function.
            return x == y ||
                   (x.first == y.first && x.first.starts_with("the code") && x.second.empty());
        });
    if (a == source.end()) return b == baked.end() ? "" : b->first;
    return b == baked.end() ? a->first : std::min(a->first, b->first);
}

std::vector<Environment> installations(const Environment& own) {
    std::vector<Environment> all = {own, own};
    all[1].target.minecraft = parse_version("1.18.2");
    all[1].mods.clear();
    for (const ModInfo& mod : mod_table) all[1].mods.push_back(mod.mod);
    for (const std::string& name : target_names()) {
        // To a loader that finds other options, the source is another pack.
        const Target target = load_target(name);
        if (name != own.target.name && !target.can(Capability::OwnOptionParser))
            all.push_back({target, own.mods});
    }
    return all;
}

}  // namespace

std::string find_difference(const Configuration& source, const PackFiles& baked, unsigned threads) {
    PackFiles loaded;
    // Textures may lie beside `shaders/`, but the game knows nothing of a project or presets.
    for (const auto& [path, entry] : baked.entries()) {
        if (path.starts_with("shaders/") || !path.ends_with(".toml")) loaded.add(path, entry);
    }
    for (const Environment& environment : installations(source.pack->environment)) {
        const Pack before(source.pack->files, environment, threads);
        const Pack after(loaded, environment, threads);
        if (!after.options.all().empty())
            return fmt::format("{} would still be an option", after.options.all()[0].name.text());
        Settings settings;
        for (const Setting& setting : source.settings)
            before.options.set(settings, setting.option.text(), setting.value.text());
        const std::string difference = first_difference(behaviour_of(before, settings, threads),
                                                        behaviour_of(after, {}, threads));
        if (!difference.empty())
            return fmt::format("{} would change on {}{}", difference, environment.target.name,
                               environment.mods.empty() ? "" : " with mods");
    }
    return "";
}

}  // namespace shaderpack
