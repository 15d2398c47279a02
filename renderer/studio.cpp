#include "renderer/studio.h"

#include "compiler/source/text.h"
#include "renderer/driver_check.h"
#include "renderer/scene/textures.h"

namespace shaderpack {

Configuration configure(const Pack& pack, Selection selection) {
    if (selection.profiles.empty()) selection.profiles = {default_profile_name};
    return std::move(make_plan(pack, selection).setups.front().configuration);
}

Studio::Studio(GlContext& context, PackFiles files, Environment environment)
    : session_(context), files_(std::move(files)), environment_(std::move(environment)) {
    fit_to_driver(environment_, context.driver());
}

Environment environment_for(const Shot& shot, Environment environment) {
    for (const Mod mod : shot.mods) add_once(environment.mods, mod);
    if (!shot.iris.empty() || !shot.minecraft.empty())
        environment.target.choose_versions(shot.iris, shot.minecraft);
    environment.texture_format = declared_texture_format(shot.scene, shot.request.assets);
    return environment;
}

const std::shared_ptr<OpenPack>& Studio::open(const Shot& shot) {
    Environment environment = environment_for(shot, environment_);
    for (const auto& known : packs_) {
        const Environment& loaded = known->pack.environment;
        if (loaded.mods == environment.mods &&
            loaded.texture_format == environment.texture_format &&
            loaded.target.loader == environment.target.loader)
            return known;
    }
    return packs_.emplace_back(load(files_, std::move(environment)));
}

std::shared_ptr<OpenPack> Studio::load(PackFiles files, Environment environment) {
    ++loads_;
    return std::make_shared<OpenPack>(std::move(files), std::move(environment));
}

Diagnostics Studio::find_load_errors(const Shot& shot) {
    const Configuration configuration = configure(pack(shot), shot.selection);

    const auto [errors, is_new] =
        load_errors_.try_emplace({configuration.pack, describe_settings(configuration.settings)});
    if (!is_new) return errors->second;
    std::vector<std::string> folders;
    for (const Dimension& dimension : configuration.pack->dimensions.dimensions)
        add_once(folders, dimension.folder);
    for (const std::string& folder : folders) {
        for (Diagnostic& error : session_.prove(open(shot), configuration, folder))
            errors->second.push_back(std::move(error));
    }
    return errors->second;
}

Rendering Studio::shoot(const Shot& shot) {
    return render_still(session_, open(shot), configure(pack(shot), shot.selection), shot.scene,
                        shot.request);
}

}  // namespace shaderpack
