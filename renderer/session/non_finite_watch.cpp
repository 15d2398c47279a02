#include "renderer/session/non_finite_watch.h"

#include <epoxy/gl.h>

#include "compiler/source/text.h"

namespace shaderpack {

void NonFiniteWatch::after(const PassRun& run) {
    if (finding_ || frame_ < first_frame_) return;
    glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
    for (const Texture* output : run.outputs) {
        const auto found = search_.find(*output);
        if (!found) continue;
        const std::string layer = output->size().z > 1 ? fmt::format(", {}", found->first.z) : "";
        finding_ = warning(Rule::NonFiniteValue, run.program.place(),
                           Message("{} wrote {} to {} at pixel ({}, {}{}) on frame {}; {} in all",
                                   run.program.name, found->is_nan ? "NaN" : "infinity",
                                   output->name(), found->first.x, found->first.y, layer, frame_,
                                   count_of(found->count, "such pixel")),
                           "pixels count from the bottom left, like gl_FragCoord");
        return;
    }
}

}  // namespace shaderpack
