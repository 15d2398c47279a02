#include "renderer/studio.h"

#include "compiler/source/text.h"
#include "renderer/driver_check.h"
#include "renderer/gl/load_error.h"
#include "renderer/pipeline/driver_compiler.h"
#include "renderer/scene/resource_pack.h"

namespace shaderpack {

Configuration configure(const Pack& pack, Selection selection) {
    if (selection.profiles.empty()) selection.profiles = {default_profile_name};
    return std::move(make_plan(pack, selection).setups.front().configuration);
}

Studio::Studio(GlContext& context, PackFiles files, Environment environment)
    : context_(context), files_(std::move(files)), environment_(std::move(environment)) {
    fit_to_driver(environment_, context.driver());
}

const Pack& Studio::pack(const Shot& shot) {
    Environment environment = environment_;
    for (const Mod mod : shot.mods) add_once(environment.mods, mod);
    environment.texture_format = declared_texture_format(shot.scene, shot.request.resource_pack);
    for (const Pack& loaded : packs_) {
        if (loaded.environment.mods == environment.mods &&
            loaded.environment.texture_format == environment.texture_format)
            return loaded;
    }
    return packs_.emplace_back(files_, std::move(environment));
}

Diagnostics Studio::find_load_errors(const Shot& shot) {
    const Configuration configuration = configure(pack(shot), shot.selection);
    std::string settings;
    for (const Setting& setting : configuration.settings)
        settings += fmt::format("{}={} ", setting.option.text(), setting.value.text());
    const auto [errors, is_new] = load_errors_.try_emplace({configuration.pack, settings});
    if (!is_new) return errors->second;
    try {
        DriverCompiler compiler(configuration);
        for (const Dimension& dimension : configuration.pack->dimensions.dimensions) {
            for (const Program& program : list_programs(configuration, dimension.folder).programs) {
                for (const Patch& patch : program.patches) compiler.link(program, patch);
            }
        }
    } catch (const LoadError& failed) {
        errors->second = failed.diagnostics;
    }
    return errors->second;
}

Rendering Studio::shoot(const Shot& shot) {
    return render(context_, configure(pack(shot), shot.selection), shot.scene, shot.request);
}

}  // namespace shaderpack
