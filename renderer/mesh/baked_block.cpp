#include "renderer/mesh/baked_block.h"

#include "renderer/mesh/smooth_light.h"

namespace shaderpack {
namespace {

using Lighting = BakedQuad::Lighting;

constexpr float hair = 1e-4F;

bool lies_on_side(const Quad& quad, Face face) {
    return std::ranges::all_of(quad.positions, [&](const vec3& point) {
        return std::abs(side_coordinates(point, face).z) < hair;
    });
}

/// The squares of a side that a quad touches, or with a positive `margin` those that it fills.
SideMask squares_under(const Quad& quad, Face face, float margin) {
    vec2 low(9), high(-9);
    for (const vec3& point : quad.positions) {
        low = glm::min(low, vec2(side_coordinates(point, face)));
        high = glm::max(high, vec2(side_coordinates(point, face)));
    }
    const ivec2 first = glm::clamp(ivec2(glm::floor(low * 8.0F + margin)), 0, 8);
    const ivec2 end = glm::clamp(ivec2(glm::ceil(high * 8.0F - margin)), 0, 8);
    SideMask mask = 0;
    for (int row = first.y; row < end.y && first.x < end.x; ++row)
        mask |= ((SideMask{1} << end.x) - (SideMask{1} << first.x)) << (8 * row);
    return mask;
}

/// Its edges run along the block's.
bool is_square_on(const Quad& quad) {
    const vec3 edge = glm::abs(quad.positions[1] - quad.positions[0]);
    return edge.x + edge.y + edge.z - std::max({edge.x, edge.y, edge.z}) < hair;
}

std::array<SideMask, 6> sides_covered(const BlockModel& model) {
    std::array<SideMask, 6> covers{};
    for (const Face face : all_faces) {
        for (const auto& part : model.parts) {
            SideMask by_every_choice = whole_side;
            for (const ModelChoice& choice : part) {
                SideMask mask = 0;
                for (const ModelQuad& each : choice.quads) {
                    if (each.layer == BlockLayer::Solid && lies_on_side(each.quad, face) &&
                        is_square_on(each.quad))
                        mask |= squares_under(each.quad, face, 0.99F);
                }
                by_every_choice &= mask;
            }
            covers[face] |= by_every_choice;
        }
    }
    return covers;
}

void light_smoothly(BakedQuad& baked, bool is_on_side) {
    baked.lighting = is_on_side ? Lighting::WholeSide : Lighting::Anywhere;
    for (int corner = 0; corner < 4; ++corner) {
        const vec2 place = side_coordinates(baked.points[corner], baked.face);
        baked.side_corners[corner] = (place.x > 0.5F ? 1 : 0) + (place.y > 0.5F ? 2 : 0);
        if (glm::length(glm::abs(place - 0.5F) - 0.5F) > 0.01F) baked.lighting = Lighting::Anywhere;
    }
}

void set_tint(BakedQuad& baked, const Tint& tint) {
    baked.tint_source = tint.source;
    baked.color = hex_color(tint.color);
    baked.is_plain = tint == Tint() && baked.least_light == 0;
}

BakedQuad bake_quad(const ModelQuad& part, const BlockFacts& facts, int block_id,
                    const Atlas& atlas) {
    BakedQuad baked{
        .face = nearest_face(part.quad.normal()),
        .layer = part.layer.value_or(BlockLayer::Solid),
        .least_light = static_cast<std::uint8_t>(part.least_light * 16),
        .shaded_as = part.shaded_as,
        .packed = pack_quad(atlas.map(part.quad, *part.sprite), block_id, false, facts.emission),
        .points = part.quad.positions};
    set_tint(baked, part.tint);
    if (part.hidden_by) {
        baked.hidden_by = *part.hidden_by;
        if (lies_on_side(part.quad, baked.hidden_by))
            baked.footprint = squares_under(part.quad, baked.hidden_by, 0.01F);
        if (baked.footprint == 0) baked.footprint = whole_side;
    }
    const bool is_square = glm::dot(part.quad.normal(), vec3(face_steps[baked.face])) > 1 - hair;
    const bool is_on_side = is_square && (facts.fills_cell || lies_on_side(part.quad, baked.face));
    if (part.is_smooth && facts.emission == 0) {
        light_smoothly(baked, is_on_side);
    } else if (part.hidden_by || is_on_side) {
        baked.lighting = Lighting::CellAhead;
        baked.face = part.hidden_by.value_or(baked.face);
    }
    return baked;
}

void bake_model(BakedBlock& block, const BlockModel& model, int block_id, const Atlas& atlas) {
    for (const auto& part : model.parts) {
        auto& choices = block.parts.emplace_back();
        for (const ModelChoice& choice : part) {
            choices.push_back(
                {static_cast<std::uint32_t>(block.quads.size()),
                 static_cast<std::uint32_t>(choice.quads.size()),
                 choice.weight + (choices.empty() ? 0 : choices.back().weight_so_far)});
            for (const ModelQuad& quad : choice.quads)
                block.quads.push_back(bake_quad(quad, block.facts, block_id, atlas));
        }
    }
    block.is_multipart = model.is_multipart;
    if (std::ranges::all_of(block.parts, [](const auto& part) { return part.size() == 1; }))
        block.parts.clear();
}

void bake_fluid(BakedBlock& block, const BlockState& state, const FluidLook& look,
                const MeshOptions& options, const Atlas& atlas) {
    // The water in another block has the ID of a source.
    const BlockState fluid = state.type.shape == BlockShape::Fluid ? state : saved_block("water");
    block.fluid = std::make_unique<BakedFluid>(BakedFluid{look, options.block_id(fluid)});
    block.fluid->look.layer = options.layer(fluid).value_or(look.layer);
    const Quad surface = box_face(vec3(0), {1, fluid_height({}) - fluid_inset, 1}, Up);
    block.fluid->calm = {bake_fluid_quad(surface, *look.still, Up, block, atlas),
                         bake_fluid_quad(surface.reversed(), *look.still, Up, block, atlas)};
}

/// Iris marks a light block with a quad of no size, for packs that turn terrain into voxels.
BakedQuad light_marker(const BlockState& state, int block_id) {
    const Quad point{{vec3(0.25F), vec3(0.25F), vec3(0.25F), vec3(0.25F)}, {}};
    BakedQuad marker{.layer = BlockLayer::Cutout,
                     .packed = pack_quad(point, block_id, false, state.facts.emission)};
    for (TerrainVertex& vertex : marker.packed.vertices)
        vertex.mid_block = {0, 0, 0, vertex.mid_block.w};
    return marker;
}

std::uint8_t cell_bits_of(const BakedBlock& block, bool is_opaque) {
    using namespace cell_bits;
    std::uint8_t bits = is_opaque ? opaque | closed_to_water | closed_to_lava : 0;
    if (block.facts.fluid == Fluid::Water) bits |= water | closed_to_water;
    if (block.facts.fluid == Fluid::Lava) bits |= lava | closed_to_lava;
    for (const BakedQuad& quad : block.quads)
        bits |= quad.footprint == 0 ? has_quads | has_open_quads : has_quads;
    return bits;
}

}  // namespace

BakedQuad bake_fluid_quad(const Quad& quad, const Sprite& sprite, Face face,
                          const BakedBlock& block, const Atlas& atlas) {
    const BakedFluid& fluid = *block.fluid;
    BakedQuad baked{
        .face = face,
        .lighting = face > Up ? Lighting::CellAhead : Lighting::OwnCell,
        .layer = fluid.look.layer,
        .shaded_as = face > Up ? face : Up,
        .packed = pack_quad(atlas.map(quad, sprite), fluid.block_id, true, block.facts.emission),
        .points = quad.positions};
    set_tint(baked, fluid.look.tint);
    if (block.facts.fluid == Fluid::Water) light_smoothly(baked, false);
    baked.is_occluded = fluid.look.flowing != nullptr;
    // Sodium lights a side as if it were whole, and we a level pool's surface too.
    if (block.facts.fluid == Fluid::Water && (face > Up || !baked.is_occluded))
        baked.lighting = Lighting::WholeSide;
    return baked;
}

void BakedWorld::start(const MeshOptions& options, const Atlas& sprites) {
    *this = {.atlas = &sprites,
             .separate_ao = options.separate_ao,
             .least_light = static_cast<std::uint8_t>(options.least_light),
             .ambient_occlusion = options.ambient_occlusion,
             .shades = {0.5F, 1, 0.8F, 0.8F, 0.6F, 0.6F}};
    if (!options.old_lighting) shades.fill(1);
    for (const Face face : all_faces) {
        for (int shading = 0; shading <= 4; ++shading)
            plain_colors[face][shading] = vertex_color(vec3(1), face, static_cast<float>(shading));
    }
}

void BakedWorld::add(const BlockState& state, const BlockLook& look, const MeshOptions& options) {
    const BlockFacts& facts = state.facts;
    BakedBlock block{.facts = facts};
    if (!facts.is_known || facts.can_hide) block.covers = sides_covered(look.model);
    const bool is_opaque = std::ranges::count(block.covers, whole_side) == 6;
    // What we guessed of a mod's block gives way to its model.
    if (!facts.is_known && facts.opaque && !is_opaque) {
        block.facts.fills_cell = block.facts.opaque = block.facts.shades = false;
        block.borrows_light = true;
    }

    const int block_id = options.block_id(state);
    bake_model(block, look.model, block_id, *atlas);
    for (BakedQuad& quad : block.quads) {
        if (look.is_ours && quad.lighting == Lighting::Anywhere && quad.footprint == 0)
            quad.lighting = Lighting::OwnLayer;
    }
    if (const auto layer = options.layer(state)) {
        // A face that lies over another still needs the alpha test.
        for (BakedQuad& quad : block.quads) {
            if (!is_opaque || quad.layer == BlockLayer::Solid || layer != BlockLayer::Solid)
                quad.layer = *layer;
        }
    }
    if (options.voxelizes_light_blocks && state.type.name == "light")
        block.quads.push_back(light_marker(state, block_id));
    if (facts.fluid != Fluid::None) bake_fluid(block, state, look.fluid, options, *atlas);

    if (!look.is_ours) {
        if (facts.sway > 0) block.offset = BakedBlock::Offset::Games;
    } else if (state.type.shape == BlockShape::Cross && facts.fluid == Fluid::None &&
               facts.emission == 0) {
        block.offset = BakedBlock::Offset::Ours;
    }
    if (facts.hides_kin)
        block.kin = static_cast<std::uint32_t>(std::hash<std::string>()(state.type.name)) | 1U;
    block.shows_water_overlay = facts.fills_cell && (facts.hides_kin || state.type.is_leaves());

    cells.push_back(cell_bits_of(block, is_opaque));
    lights.push_back(std::uint32_t{facts.emission} << light_bits::emission_shift |
                     (block.facts.shades && facts.emission == 0 ? light_bits::shades : 0) |
                     (block.facts.opaque ? light_bits::opaque : 0) |
                     (facts.full_bright && !look.is_ours ? light_bits::full_bright : 0));
    blocks.push_back(std::move(block));
}

}  // namespace shaderpack
