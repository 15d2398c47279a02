#pragma once

#include "cli/render_shots.h"
#include "renderer/image/animation.h"
#include "renderer/image/contact_sheet.h"
#include "validator/finding.h"
#include "validator/report/json.h"

namespace shaderpack {

/// The findings of a command that draws, with a summary of them and the driver.
Json drawing_json(const Report& report, const Driver& driver);

/// Collects the renders of one command into its file and its report.
class RenderOutput {
public:
    /// The arguments must outlive it.
    explicit RenderOutput(const RenderArguments& arguments) : arguments_(arguments) {}

    void shoot(Studio& studio, LabelledShot planned);
    /// `label` is that of the render that it shows in.
    void add_finding(const Diagnostic& diagnostic, const std::string& label);

    /// Returns whether there was anything to write.
    bool write(bool as_floats);
    ExitStatus print(const Driver& driver, const Console& console) const;

private:
    void add_cell(const std::string& label, const std::string& detail, Image picture);

    const RenderArguments& arguments_;
    Report report_;
    std::vector<LabelledImage> cells_;
    ivec2 cell_size_{0};
    FloatImage last_;
    Animation animation_;
    Json renders_ = Json::array();
    std::string tables_;
    std::vector<std::string> notes_;
};

}  // namespace shaderpack
