#pragma once

#include "renderer/scene/scene.h"

namespace shaderpack {

/// A run of like blocks in a column of distant terrain.
struct DistantSpan {
    int top;  ///< The level of its upper face.
    int bottom;
    std::size_t look;  ///< An index into the survey's `blocks`, or the built-in terrain's colours.
};

/// Columns of one width around the eye. The next ring has columns twice as wide.
struct DistantRing {
    /// From its centre to its edge, in columns.
    static constexpr int radius = 96;

    int width;
    /// Each from the top down. There is one more on every side, to be looked at as a neighbour.
    std::vector<std::vector<DistantSpan>> columns{(2 * radius + 2) * (2 * radius + 2)};

    /// `place` counts columns from the centre.
    static std::size_t index(const ivec2& place) {
        return static_cast<std::size_t>(place.x + radius + 1) * (2 * radius + 2) + place.y +
               radius + 1;
    }
    /// How many columns lie between one and the centre.
    static int steps_out(const ivec2& place) {
        return std::max({place.x, -1 - place.x, place.y, -1 - place.y});
    }
};

/// What stands far from the eye, in columns that widen with distance.
struct DistantSurvey {
    /// With empty columns.
    DistantSurvey(const Scene& scene, const dvec3& camera);

    /// Whether a column is drawn, or lies within `slack` columns of one that is.
    bool covers(const DistantRing& ring, const ivec2& place, int slack = 0) const;

    /// Calls `visit(column, x and z of its middle)` for each that has to be filled.
    template <typename Visit>
    void for_each_column(Visit visit) {
        constexpr int edge = DistantRing::radius;
        for (DistantRing& ring : rings) {
            for_each_cell({-edge - 1, 0, -edge - 1}, {edge, 0, edge}, [&](const ivec3& cell) {
                const ivec2 place(cell.x, cell.z);
                if (covers(ring, place, 1))
                    visit(ring.columns[DistantRing::index(place)],
                          center + place * ring.width + ring.width / 2);
            });
        }
    }

    ivec2 center;
    vec2 eye;  ///< From the centre.
    float nearest, furthest;
    std::vector<DistantRing> rings;
    /// For a save: what the spans are made of, and a sentence for each thing that is left out.
    std::vector<std::pair<BlockState, Biome>> blocks;
    std::vector<std::string> faults;
};

/// For a scene with a save. It shares nothing with the scene's world, so any thread can call it.
DistantSurvey survey_save(const Scene& scene, const dvec3& camera);

}  // namespace shaderpack
