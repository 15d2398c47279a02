#pragma once

#include "preview/viewer/order.h"
#include "renderer/debug/sanitizer.h"
#include "renderer/profile/heat_map.h"

namespace shaderpack::preview {

/// Looks into the frames of one session, with the observers that `debug` and `render` use.
class Inspector : public Observer {
public:
    /// For the next frame. `is_reloaded` says that the session has other programs than at the last.
    Observers observers_for(const Inspection& inspection, RenderSession& session, ivec2 size,
                            bool is_reloaded);

    /// What they saw, once the frame has been drawn. `times` are the last that were read.
    Inspected take_findings(RenderSession& session, std::span<const PassTime> times);

    void after(const PassRun& run) override { reach(run.program.name); }
    void reach(std::string_view point) override;

private:
    Inspection inspection_;
    Inspected found_;
    std::optional<ProbeReader> reader_;
    std::optional<PixelHistory> history_;
    std::optional<ExpressionWatch> watch_;
    std::optional<Sanitizer> sanitizer_;
    std::optional<RunCounter> counter_;
    ivec2 size_{0};
};

/// Gives `inspected` the picture of its values, if it has any.
void paint_values(Inspected& inspected, const BufferView& view);

}  // namespace shaderpack::preview
