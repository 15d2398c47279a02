#include "cli/render_arguments.h"

#include "compiler/source/failure.h"
#include "renderer/scene/saved_scene.h"

namespace shaderpack {
namespace {

Environment one_environment(const PackArguments& arguments) {
    // The targets of shaderpack.toml are for checking; a picture is of one installation.
    std::vector<Environment> all = environments(arguments, Project());
    if (all.size() > 1) throw Failure("drawing takes one --target");
    if (!all.front().target.can(Capability::Drawing))
        throw Failure("drawing follows Iris, so it cannot take --target optifine");
    return std::move(all.front());
}

}  // namespace

void DrawingArguments::add_drawing(Command& command) {
    add_pack(command);
    add_selection(command);
    add_drawing_inputs(command);
}

void DrawingArguments::add_unchecked(Command& command) {
    command.flag("--unchecked", unchecked,
                 "Do not look for NaNs and undefined values, which halves the work");
}

void DrawingArguments::add_drawing_inputs(Command& command) {
    command.option("--world", world, "PATH",
                   "Draw this saved world: a folder, a zip or the name of a save");
    command.option("--assets", assets, "PATH",
                   "The game's jar, or a folder laid out like it; or auto, or none");
    command.option("--resource-pack", resource_packs, "PATH",
                   "Lay a resource pack, a mod's jar or a folder of jars over it (repeatable)");
    command.flag("--software", software, "Use Mesa's llvmpipe even if there is a GPU");
    command.option("--time-limit", time_limit, "SECONDS",
                   "Give up on a pass that takes longer (default: 60)");
}

DrawingInputs::DrawingInputs(const DrawingArguments& arguments,
                             std::function<void(const Diagnostic&)> last_words)
    : environment_(one_environment(arguments)),
      assets_(arguments.assets, arguments.resource_packs),
      base_{.selection = arguments.selection} {
    if (std::isnan(arguments.time_limit) || arguments.time_limit <= 0 || arguments.time_limit > 1e6)
        throw Failure("--time-limit takes seconds, above 0 and up to a million");
    base_.request.checks_values = !arguments.unchecked;
    base_.request.time_limit = {arguments.time_limit, std::move(last_words)};
    const std::vector<std::string>& dimensions = arguments.selection.dimensions;
    if (dimensions.size() > 1) throw Failure("drawing takes one --dimension; a scene has its own");
    if (!dimensions.empty()) base_.request.dimension = dimensions.front();
    if (!arguments.world.empty()) {
        // `other` names programs, and no place.
        const std::string dimension =
            base_.request.dimension == "other" ? "" : std::exchange(base_.request.dimension, "");
        enter_save(base_.scene, open_save(arguments.world, ""), dimension);
    }
    base_.request.assets = &assets_;
}

OpenStudio::OpenStudio(PackFiles files, const DrawingArguments& arguments,
                       std::function<void(const Diagnostic&)> last_words)
    : DrawingInputs(arguments, std::move(last_words)),
      context_(arguments.software),
      studio_(context_, std::move(files), environment()) {}

}  // namespace shaderpack
