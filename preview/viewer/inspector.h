#pragma once

#include "preview/viewer/order.h"
#include "renderer/debug/sanitizer.h"

namespace shaderpack::preview {

/// Looks into the frames of one session, with the observers that `debug` and `render` use.
class Inspector : public Observer {
public:
    /// For the next frame. `is_reloaded` says that the session has other programs than at the last.
    Observers observers_for(const Inspection& inspection, RenderSession& session, ivec2 size,
                            bool is_reloaded);

    /// What they saw, once the frame has been drawn.
    Inspected take_findings(RenderSession& session);

    void after(const PassRun& run) override { reach(run.program.name); }
    void reach(std::string_view point) override;

private:
    Inspection inspection_;
    Inspected found_;
    std::optional<ProbeReader> reader_;
    std::optional<PixelHistory> history_;
    std::optional<ExpressionWatch> watch_;
    std::optional<Sanitizer> sanitizer_;
};

/// Gives `inspected` the picture of its values, if it has any.
void paint_values(Inspected& inspected, const BufferView& view);

}  // namespace shaderpack::preview
