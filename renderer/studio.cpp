#include "renderer/studio.h"

#include "compiler/source/text.h"
#include "renderer/driver_check.h"

namespace shaderpack {

Configuration configure(const Pack& pack, Selection selection) {
    if (selection.profiles.empty()) selection.profiles = {default_profile_name};
    return std::move(make_plan(pack, selection).setups.front().configuration);
}

Studio::Studio(GlContext& context, PackFiles files, Environment environment)
    : context_(context), files_(std::move(files)), environment_(std::move(environment)) {
    fit_to_driver(environment_, context.driver());
}

const Pack& Studio::pack(const std::vector<Mod>& mods) {
    Environment environment = environment_;
    for (const Mod mod : mods) add_once(environment.mods, mod);
    for (const Pack& loaded : packs_) {
        if (loaded.environment.mods == environment.mods) return loaded;
    }
    return packs_.emplace_back(files_, std::move(environment));
}

Rendering Studio::shoot(const Shot& shot) {
    return render(context_, configure(pack(shot.mods), shot.selection), shot.scene, shot.request);
}

}  // namespace shaderpack
