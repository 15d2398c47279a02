#pragma once

#include "renderer/profile/frame_profile.h"

/// Work that a driver has to do as it is written, though the picture does not need it.
namespace shaderpack {

struct WastedLine : SourceLine {
    // These are for work that is repeated.
    double milliseconds = 0;
    std::string variable;     ///< That it is for, if any.
    bool needs_glsl = false;  ///< It reads something that a custom uniform cannot.
};

struct Waste {
    enum class Kind : std::uint8_t {
        SameForEveryPixel,
        SameForEveryVertex,
        MatrixProduct,  ///< Of two that are the same for every pixel or vertex.
        UnusedPass,
        UnusedOutput,
        WideFormat,
    };

    Kind kind;
    double milliseconds = 0;        ///< Of one frame.
    std::string subject;            ///< The function, pass or buffer.
    std::vector<WastedLine> lines;  ///< Dearest first.
    std::vector<std::string> passes;

    // For a format.
    std::string format;
    std::string narrower;
    bool drops_only_unread_channels = false;  ///< Otherwise it was tried, in this scene.
    std::int64_t bytes = 0;                   ///< Of video memory.
};

/// Dearest first. It draws again, so the meter's counts are gone afterwards.
std::vector<Waste> find_waste(Meter& meter, const FrameProfile& profile);

}  // namespace shaderpack
