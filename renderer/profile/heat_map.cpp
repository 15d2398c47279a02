#include "renderer/profile/heat_map.h"

#include <numeric>

namespace shaderpack {
namespace {

bool is_on_screen(const CountedProgram& counted) {
    const PlannedPass& pass = counted.program->pass;
    if (!counted.model || pass.program->draws_to_shadows()) return false;
    return !pass.program->is_compute() ||
           (!pass.indirect && pass.directives().find("workGroups") == nullptr);
}

/// The corners of the part that stands for the screen. A pass that draws at a lower resolution
/// fills only a corner of its target.
std::pair<ivec2, ivec2> covered_part(const CountedProgram& counted) {
    const PixelGrid<double>& heat = counted.heat;
    const ivec2 size(heat.width, heat.height);
    if (counted.program->pass.program->draws_geometry) return {ivec2(0), size};
    ivec2 low = size;
    ivec2 high(0);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            if (heat.at(x, y) == 0) continue;
            low = glm::min(low, {x, y});
            high = glm::max(high, {x + 1, y + 1});
        }
    }
    return {low, high};
}

double pace_of(const std::string& pass, const RunCounter& counter,
               std::span<const PassTime> times) {
    const auto timed = std::ranges::find(times, pass, &PassTime::pass);
    double counted = 0;
    for (const CountedProgram* each : counter.counted()) {
        if (each->program->name == pass) counted += each->work().milliseconds();
    }
    return timed == times.end() ? 1 : timed->milliseconds / counted;
}

}  // namespace

Rgba HeatMap::color_of(double share) {
    const vec3 ramp[] = {
        {0, 0, 0.05F}, {0.3F, 0.05F, 0.45F}, {0.75F, 0.2F, 0.35F}, {1, 0.55F, 0.05F}, {1, 1, 0.7F}};
    const float place = static_cast<float>(std::clamp(share, 0.0, 0.9999)) * (std::size(ramp) - 1);
    const auto step = static_cast<std::size_t>(place);
    return to_rgba({glm::mix(ramp[step], ramp[step + 1], glm::fract(place)), 1});
}

HeatMap::HeatMap(const RunCounter& counter, std::span<const PassTime> times) {
    const ivec2 screen(counter.frame().screen.width, counter.frame().screen.height);
    const ivec2 size = heat_cells(screen);
    PixelGrid<double> heat(size.x, size.y);
    for (const CountedProgram* counted : counter.counted()) {
        if (!is_on_screen(*counted)) continue;
        const auto [low, high] = covered_part(*counted);
        if (low.x >= high.x) continue;
        PixelGrid<double> own(size.x, size.y);
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x) {
                const ivec2 cell = low + ivec2(x, y) * (high - low) / size;
                own.at(x, y) = counted->heat.at(cell.x, cell.y);
            }
        }
        const double sum = std::reduce(own.pixels.begin(), own.pixels.end());
        const PassLoad pixels{0, 0, counted->load.fragments};
        const double time =
            pace_of(counted->program->name, counter, times) *
            (counted->model->overhead(pixels) + counted->model->work_of_code(pixels, counted->runs))
                .milliseconds();
        for (std::size_t at = 0; sum > 0 && at < own.pixels.size(); ++at)
            heat.pixels[at] += own.pixels[at] * time / sum * size.x * size.y;
    }

    // A few pixels far above the rest would leave the picture dark.
    std::vector<double> sorted = heat.pixels;
    std::ranges::sort(sorted);
    hottest = sorted[sorted.size() - 1 - sorted.size() / 200];
    image = Image(size.x, size.y);
    std::ranges::transform(heat.pixels, image.pixels.begin(),
                           [&](double time) { return color_of(hottest > 0 ? time / hottest : 0); });
}

}  // namespace shaderpack
