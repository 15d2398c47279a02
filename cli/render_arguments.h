#pragma once

#include "cli/pack_arguments.h"
#include "renderer/studio.h"

namespace shaderpack {

/// The arguments of the commands that draw.
struct DrawingArguments : PackArguments {
    /// Adds the pack's and the selection's too.
    void add_drawing(Command& command);
    /// Only those that are about drawing.
    void add_drawing_inputs(Command& command);
    /// For the commands that look for wrong values by default.
    void add_unchecked(Command& command);

    std::string world;
    std::vector<std::string> assets;
    std::vector<std::string> resource_packs;
    bool software = false;
    bool unchecked = false;
    double time_limit = TimeLimit().seconds;
};

/// What the arguments name besides the pack, opened. Throws `Failure`.
class DrawingInputs {
public:
    /// `last_words` as in `TimeLimit`.
    DrawingInputs(const DrawingArguments& arguments,
                  std::function<void(const Diagnostic&)> last_words);
    DrawingInputs(const DrawingInputs&) = delete;
    DrawingInputs& operator=(const DrawingInputs&) = delete;

    const Environment& environment() const { return environment_; }
    /// With the arguments' selection, dimension and assets. Its scene is their saved world,
    /// if any: see `SceneFolders::start`.
    const Shot& base_shot() const { return base_; }

private:
    Environment environment_;
    Assets assets_;
    Shot base_;
};

/// The pack on a driver, as the arguments ask. Throws `Failure`.
class OpenStudio : public DrawingInputs {
public:
    OpenStudio(PackFiles files, const DrawingArguments& arguments,
               std::function<void(const Diagnostic&)> last_words);

    Studio& studio() { return studio_; }

private:
    GlContext context_;
    Studio studio_;
};

}  // namespace shaderpack
