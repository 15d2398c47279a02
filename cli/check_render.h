#pragma once

#include "cli/render_arguments.h"
#include "renderer/play/play.h"

namespace shaderpack {

/// The arguments of `check`, with those for `--render`.
struct CheckArguments : DrawingArguments {
    void add_render(Command& command);

    /// Empty without `--render`. Throws `Failure` for a faulty argument, or if there is no driver.
    Drawing open_drawing(const Console& console) const;
    /// All but the driver, states and workers. `inputs` must outlive the result.
    PlayOptions play_options(std::shared_ptr<DrawingInputs>& inputs,
                             std::function<void(const Diagnostic&)> last_words) const;
    /// Empty without a world or a scene. Throws `Failure`.
    Survey open_survey() const;
    /// Throws `Failure` if `--html` would replace something.
    void require_safe_page(const PackFiles& files) const;
    /// Saves the findings' pictures, beside the page or else in the cache, and writes the page.
    void write_pictures(Report& report, const Request& request, const Console& console) const;

    bool render = false;
    std::vector<std::string> states;
    std::string scene;
    std::string html;

private:
    /// Those that name a world and its assets, for `reproduce`.
    std::string world_flags() const;
    std::filesystem::path page() const;
};

/// `serve_plays`, for the workers that `check --render` starts.
bool serve_plays_of_check(std::istream& requests, std::ostream& answers);

}  // namespace shaderpack
