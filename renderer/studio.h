#pragma once

#include "compiler/selection.h"
#include "renderer/session/still.h"

namespace shaderpack {

/// One picture of a pack.
struct Shot {
    Scene scene;
    RenderRequest request;
    Selection selection;    ///< With at most one profile; none means the pack's defaults.
    std::vector<Mod> mods;  ///< Besides those of the installation.
    /// In place of the installation's versions, unless both are empty.
    std::string iris;
    std::string minecraft;
};

/// A pack on a driver, ready to be rendered under any settings. Its shots share one session.
class Studio {
public:
    Studio(GlContext& context, PackFiles files, Environment environment);

    /// Throws `Failure` for a profile, option or request that cannot be met.
    Rendering shoot(const Shot& shot);

    /// The errors of every program that the game would compile under the shot's settings, in any
    /// dimension, whether or not the scene needs it.
    Diagnostics find_load_errors(const Shot& shot);

    /// The pack as it loads with the shot's mods and textures.
    const Pack& pack(const Shot& shot) { return open(shot)->pack; }
    /// Loads a pack, which need not be the studio's own, and counts that in `loads`.
    std::shared_ptr<OpenPack> load(PackFiles files, Environment environment);
    int loads() const { return loads_; }
    RenderSession& session() { return session_; }
    GlContext& context() const { return session_.context(); }

private:
    const std::shared_ptr<OpenPack>& open(const Shot& shot);

    RenderSession session_;
    PackFiles files_;
    Environment environment_;
    int loads_ = 0;
    std::vector<std::shared_ptr<OpenPack>> packs_;
    std::map<std::pair<const Pack*, std::string>, Diagnostics> load_errors_;
};

/// An installation with the shot's mods, versions and textures.
Environment environment_for(const Shot& shot, Environment environment);

/// The pack under the one set of settings that a selection names.
Configuration configure(const Pack& pack, Selection selection);

}  // namespace shaderpack
