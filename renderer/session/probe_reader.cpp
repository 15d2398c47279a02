#include "renderer/session/probe_reader.h"

#include <epoxy/gl.h>

#include "compiler/source/failure.h"
#include "compiler/source/text.h"

namespace shaderpack {

void ProbeReader::reach(std::string_view point) {
    if (!point.empty()) add_once(points_, point);
    if (frames_to_go_ != 0 && !point.starts_with("setup")) return;
    for (std::size_t index = 0; index < probes_.size(); ++index) {
        if (probes_[index].after != point) continue;
        glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
        pictures_[index] = session_.buffer(probes_[index].buffer).read();
    }
}

std::vector<FloatImage> ProbeReader::take_pictures() {
    for (std::size_t index = 0; index < probes_.size(); ++index) {
        if (!pictures_[index].pixels.empty()) continue;
        throw Failure("no pass called `{}` ran in this scene; the passes are {}",
                      probes_[index].after, list_in_words(points_, points_.size()));
    }
    return std::move(pictures_);
}

}  // namespace shaderpack
