#pragma once

#include <span>
#include <string_view>

#include "renderer/scene/canvas.h"
#include "renderer/scene/quad.h"

namespace shaderpack {

/// A figure of our own design, made of boxes, under the name that entity.properties would use.
struct Mob {
    struct Part {
        vec3 low;  ///< In sixteenths of a block from the feet; the mob looks along +Z.
        vec3 size;
        int coat = 0;  ///< An index into `coats`.
        bool has_face = false;
    };

    std::string_view name;
    std::array<std::uint32_t, 3> coats;
    std::uint32_t eye_color;
    std::vector<Part> parts;
    float alpha = 1;
    bool eyes_glow = false;
    bool is_block_entity = false;

    float height() const;  ///< In blocks.
};

std::span<const Mob> mobs();

/// Null if there is none of that name.
const Mob* find_mob(std::string_view name);

/// In blocks from the feet, with UVs into the mob's skin.
std::vector<Quad> mob_quads(const Mob& mob);

/// The skin of the mob called `name`, or for "<name>_eyes" its eyes alone.
MaterialImages paint_mob_skin(std::string_view name);

}  // namespace shaderpack
