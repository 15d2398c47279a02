#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/pack/construct.h"
#include "compiler/pack/loader.h"

namespace shaderpack {

struct DriverLimits {
    int samplers = 0;  ///< In one stage; also the texture units that Iris shares out.
    int images = 0;    ///< In one stage.
    int draw_buffers = 0;
    int varying_components = 0;
    int storage_bindings = 0;
    int shared_memory = 0;  ///< In bytes.
    int group_invocations = 0;
};

/// A loader on a GPU, as described by a file in profiles/targets.
struct Target {
    std::string name;
    std::string description;
    const Loader* loader = nullptr;
    Version minecraft = 0;
    int gl = 0;  ///< 460 for OpenGL 4.6.
    std::string os;
    std::string vendor;
    std::string renderer;
    std::vector<std::string> extensions;  ///< Without `GL_`.
    DriverLimits limits;
    Constructs accepted;
    Constructs reportedly_refused;  ///< Valid code, on the word of players and not by measurement.
    /// It stands for every driver, so what it accepts and another refuses is worth a warning.
    bool warns_for_other_drivers = false;

    /// Takes `--iris` and `--mc`, of which one that is empty follows from the other. Throws
    /// `Failure`.
    void choose_versions(std::string_view of_loader, std::string_view of_game);

    bool can(Capability capability) const { return loader->can(capability); }
    bool accepts(Construct construct) const { return accepted.has(construct); }
    /// Takes a name as `#extension` has it, with `GL_`.
    bool has_extension(std::string_view extension) const;
};

std::vector<std::string> target_names();

/// Throws `Failure` if there is no such target.
Target load_target(std::string_view name);

}  // namespace shaderpack
