#pragma once

#include <optional>

#include "cli/pack_arguments.h"
#include "renderer/studio.h"

namespace shaderpack {

/// The arguments of the commands that draw.
struct DrawingArguments : PackArguments {
    /// Adds the pack's and the selection's too.
    void add_drawing(Command& command);

    std::string resource_pack;
    bool software = false;
    double time_limit = TimeLimit().seconds;
};

/// The pack on a driver, as the arguments ask. Throws `Failure`.
class OpenStudio {
public:
    /// `last_words` as in `TimeLimit`.
    OpenStudio(PackFiles files, const DrawingArguments& arguments,
               std::function<void(const Diagnostic&)> last_words);

    Studio& studio() { return studio_; }
    /// With the arguments' selection, dimension and resource pack.
    const Shot& base_shot() const { return base_; }

private:
    std::optional<PackFiles> resource_pack_;
    GlContext context_;
    Studio studio_;
    Shot base_;
};

}  // namespace shaderpack
