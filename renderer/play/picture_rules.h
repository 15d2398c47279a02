#pragma once

#include "renderer/play/greys.h"
#include "renderer/play/take.h"

/// Faults of a picture that need no wrong value. Each rule is given a take that has been played,
/// and may draw further frames of it. `frontend` is that of the session's pack.
namespace shaderpack {

struct PictureFault {
    Diagnostic diagnostic;
    std::string pass;
    PixelSet marks;
    FloatImage screen;
};

/// Full-screen passes whose `discard` lets an older picture through. `find_discards` draws the take
/// again, and gives the `discard` lines that ran.
std::vector<PictureFault> find_stale_pixels(
    Take& take, Frontend& frontend,
    const std::function<std::vector<PictureFault>()>& find_discards);

/// A screen that is black and stays so.
std::optional<PictureFault> find_black_frame(Take& take, Frontend& frontend);

/// Gives up if the next `patience` frames show none.
std::optional<PictureFault> find_flicker(Take& take, Frontend& frontend, int patience);

}  // namespace shaderpack
