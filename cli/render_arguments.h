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
};

/// The pack on a driver, as the arguments ask. Throws `Failure`.
class OpenStudio {
public:
    explicit OpenStudio(const DrawingArguments& arguments);

    Studio& studio() { return studio_; }
    /// With the arguments' selection, dimension and resource pack.
    const Shot& base_shot() const { return base_; }

private:
    PackFiles files_;
    std::optional<PackFiles> resource_pack_;
    GlContext context_;
    Studio studio_;
    Shot base_;
};

}  // namespace shaderpack
