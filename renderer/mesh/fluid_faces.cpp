#include "renderer/mesh/fluid_faces.h"

namespace shaderpack {
namespace {

class FluidCell {
public:
    FluidCell(const Surroundings& around, const BakedWorld& baked, int index,
              const std::function<void(const BakedQuad&)>& add)
        : around_(around),
          baked_(baked),
          index_(index),
          block_(block_at(index)),
          look_(block_.fluid->look),
          add_(add) {}

    void add_faces() {
        const bool is_covered = is_same(index_ + up);
        heights_.fill(1);
        for (int corner = 0; corner < 4 && !is_covered; ++corner)
            heights_[corner] =
                corner_height((corner & 1) != 0 ? east : -east, corner >= 2 ? south : -south);
        if (is_open(Up, std::ranges::min(heights_))) add_top();
        const bool has_bottom = is_open(Down, 1);
        if (has_bottom) add(box_face({0, fluid_inset, 0}, vec3(1), Down), *look_.still, Down);
        for (const Face face : {North, South, West, East})
            add_side(face, has_bottom ? fluid_inset : 0);
    }

private:
    static constexpr int up = Surroundings::steps[Up], south = Surroundings::steps[South],
                         east = Surroundings::steps[East];

    const BakedBlock& block_at(int index) const { return baked_.blocks[around_.blocks[index]]; }
    bool is_same(int index) const { return block_at(index).facts.fluid == block_.facts.fluid; }
    float height_over(const vec3& point) const {
        return heights_[(point.x > 0.5F ? 1 : 0) + (point.z > 0.5F ? 2 : 0)];
    }

    /// Negative where the cell does not count.
    float height_at(int index) const {
        const BlockFacts& facts = block_at(index).facts;
        if (is_same(index)) return is_same(index + up) ? 1 : fluid_height(facts);
        return facts.is_solid || look_.flowing == nullptr ? -1 : 0;
    }

    float corner_height(int along, int across) const {
        const float first = height_at(index_ + along);
        const float second = height_at(index_ + across);
        const float diagonal = first > 0 || second > 0 ? height_at(index_ + along + across) : -1;
        float sum = 0;
        float weights = 0;
        for (const float height : {fluid_height(block_.facts), first, second, diagonal}) {
            if (height >= 1) return 1;
            const float weight = height >= 0.8F ? 10 : height >= 0 ? 1 : 0;
            sum += height * weight;
            weights += weight;
        }
        return sum / weights;
    }

    /// Whether a face that reaches `height` can be seen.
    bool is_open(Face face, float height) const {
        const int beside = index_ + Surroundings::steps[face];
        if (is_same(beside) || block_.covers[face] == whole_side) return false;
        if (face == Up && height < 1) return true;
        const int rows = face > Up ? static_cast<int>(std::ceil(height * 8)) : 8;
        return (whole_side >> (64 - 8 * std::max(rows, 1)) & ~block_at(beside).covers[face ^ 1U]) !=
               0;
    }

    vec2 flow() const {
        const float own = fluid_height(block_.facts);
        vec2 sum(0);
        for (const Face face : {North, South, West, East}) {
            const int beside = index_ + Surroundings::steps[face];
            const BlockFacts& facts = block_at(beside).facts;
            float drop = 0;
            if (is_same(beside)) {
                drop = own - fluid_height(facts);
            } else if (facts.fluid == Fluid::None && !facts.is_solid && is_same(beside - up)) {
                drop = own - fluid_height(block_at(beside - up).facts) + fluid_height({});
            }
            sum += vec2(face_steps[face].x, face_steps[face].z) * drop;
        }
        return sum;
    }

    /// Unless it is shut in, a surface is seen from below too.
    bool shows_underside() const {
        for (int at = 0; at < 9; ++at) {
            const int above = index_ + up + (at % 3 - 1) * east + (at / 3 - 1) * south;
            if (!is_same(above) && !block_at(above).facts.opaque) return true;
        }
        return false;
    }

    void add_top() {
        const vec2 current = look_.flowing == nullptr ? vec2(0) : flow();
        const bool is_still = glm::dot(current, current) < 1e-8F;
        const auto [lowest, highest] = std::ranges::minmax(heights_);
        if (is_still && highest - lowest < 1e-4F && std::abs(lowest - fluid_height({})) < 1e-4F) {
            add_(block_.fluid->calm[0]);
            if (shows_underside()) add_(block_.fluid->calm[1]);
            return;
        }
        Quad top = box_face(vec3(0), vec3(1), Up);
        for (vec3& point : top.positions) point.y = height_over(point) - fluid_inset;
        if (!is_still) {
            // Half of the sprite, turned so that it runs downstream.
            const vec2 down = glm::normalize(current);
            for (vec2& uv : top.uvs)
                uv = 0.5F +
                     vec2(glm::dot(uv - 0.5F, vec2(down.y, -down.x)), glm::dot(uv - 0.5F, down)) /
                         2.0F;
        }
        const Sprite& sprite = is_still ? *look_.still : *look_.flowing;
        add(top, sprite, Up);
        if (shows_underside()) add(top.reversed(), sprite, Up);
    }

    void add_side(Face face, float bottom) {
        if (is_same(index_ + Surroundings::steps[face])) return;
        Quad side = box_face({0, bottom, 0}, vec3(1), face);
        for (const int corner : {0, 3}) {
            vec3& point = side.positions[corner];
            point.y = height_over(point) - (is_same(index_ + up) ? 0 : fluid_inset);
            side.uvs[corner].y = 1 - (look_.flowing == nullptr ? fluid_height({}) : point.y);
        }
        if (!is_open(face, std::max(side.positions[0].y, side.positions[3].y))) return;
        for (vec3& point : side.positions) point -= vec3(face_steps[face]) * fluid_inset;
        if (look_.flowing == nullptr) return add(side, *look_.still, face);

        side = side.mapped({0.5F, 0}, {-0.5F, 0.5F});
        if (look_.overlay != nullptr &&
            block_at(index_ + Surroundings::steps[face]).shows_water_overlay)
            return add(side, *look_.overlay, face);
        add(side, *look_.flowing, face);
        add(side.reversed(), *look_.flowing, face);
    }

    void add(const Quad& quad, const Sprite& sprite, Face face) {
        add_(bake_fluid_quad(quad, sprite, face, block_, *baked_.atlas));
    }

    const Surroundings& around_;
    const BakedWorld& baked_;
    int index_;
    const BakedBlock& block_;
    const FluidLook& look_;
    const std::function<void(const BakedQuad&)>& add_;
    std::array<float, 4> heights_{};  ///< 1 for east, plus 2 for south.
};

}  // namespace

void add_fluid_faces(const Surroundings& around, const BakedWorld& baked, int index,
                     const std::function<void(const BakedQuad&)>& add) {
    FluidCell(around, baked, index, add).add_faces();
}

}  // namespace shaderpack
