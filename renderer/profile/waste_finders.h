#pragma once

#include "renderer/profile/waste.h"

namespace shaderpack {

/// Less than this share of a frame is not worth an author's time.
inline constexpr double least_waste = 0.002;

/// What a pass reads and stores under the present settings, whether or not the scene has it.
struct PassAccess {
    std::map<TextureId, unsigned> channels_read;  ///< A bit for each.
    std::vector<TextureId> images_written;
    bool has_other_effects = false;  ///< Such as writing depth or a storage buffer.
};

/// What every kind of waste is found from.
struct WasteSearch {
    const PackPrograms& programs;
    const RunCounter& counter;
    const FrameProfile& profile;
    const SourceMap& sources;
    std::map<const PlannedPass*, PassAccess> accesses;
    std::vector<Waste> found;
};

void find_repeated_work(WasteSearch& search);
/// It forgets what the unused passes read.
void find_unused_results(WasteSearch& search);
void find_wide_formats(WasteSearch& search, Meter& meter);

}  // namespace shaderpack
