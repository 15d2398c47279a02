#include "renderer/profile/profile_diff.h"

namespace shaderpack {
namespace {

/// By name and file, since lines move between versions.
using Sides = std::map<std::pair<std::string, std::string>, std::array<Timing, 2>>;

std::vector<TimeChange> changes_among(const Sides& sides) {
    std::vector<TimeChange> changes;
    for (const auto& [key, times] : sides) {
        const Timing change = difference_of(times[0], times[1]);
        if (change.milliseconds != 0)
            changes.push_back(
                {key.first, key.second, times[0].milliseconds, times[1].milliseconds, change});
    }
    std::ranges::stable_sort(changes, std::greater(), [](const TimeChange& each) {
        return std::abs(each.change.milliseconds);
    });
    return changes;
}

}  // namespace

ProfileDiff::ProfileDiff(const FrameProfile& before, const FrameProfile& after,
                         PictureChange picture_change)
    : frame{"frame", "", before.milliseconds, after.milliseconds, difference_of(before, after)},
      picture(picture_change) {
    Sides of_passes;
    Sides of_functions;
    for (const int side : {0, 1}) {
        const FrameProfile& profile = side == 0 ? before : after;
        for (const PassProfile& pass : profile.passes) of_passes[{pass.name, ""}][side] = pass;
        for (const auto& [name, function] : profile.functions) {
            Timing& timing = of_functions[{name.name, name.place.file}][side];
            timing.milliseconds += function.own_time;
            // It is a share of its passes, so any of their change can land on it.
            timing.noise = profile.noise;
        }
    }
    passes = changes_among(of_passes);
    functions = changes_among(of_functions);
}

}  // namespace shaderpack
