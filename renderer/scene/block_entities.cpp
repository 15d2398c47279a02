#include "renderer/scene/block_entities.h"

#include <fmt/core.h>

#include "compiler/game/name_patterns.h"
#include "compiler/source/text.h"
#include "renderer/scene/block_textures.h"

namespace shaderpack {
namespace {

/// In sixteenths of a block. Its sides are unfolded on the skin from `skin_at`.
struct SkinBox {
    vec3 low, size;
    vec2 skin_at;
};

struct Skin {
    std::string names;  ///< Below `entity`, as one version of the game or another has it.
    vec2 size{64};
};

/// Where a point of a box, from 0 to 1 on each axis, is among its unfolded sides.
vec2 unfolded(Face face, const vec3& point, const vec3& size) {
    const vec3 at = point * size;
    const float across[] = {size.z + at.x, size.z + size.x + at.x,
                            size.z + at.x, 2 * size.z + 2 * size.x - at.x,
                            size.z - at.z, size.z + size.x + at.z};
    return {across[face], face <= Up ? size.z - at.z : size.z + at.y};
}

class Sculptor {
public:
    Sculptor(const BlockState& state, const Assets& assets)
        : state_(state), name_(state.type.name), assets_(assets) {}

    std::vector<BlockEntityPart> make() {
        if (!state_.facts.is_known && has_text(name_, ":"))
            name_.remove_prefix(name_.find(':') + 1);
        using Make = void (Sculptor::*)();
        constexpr ByName<Make> makers[] = {{"chest *_chest", &Sculptor::chest},
                                           {"*_bed", &Sculptor::bed},
                                           {"*_hanging_sign", &Sculptor::hanging_sign},
                                           {"*_sign", &Sculptor::sign},
                                           {"*_banner", &Sculptor::banner},
                                           {"*shulker_box", &Sculptor::shulker_box},
                                           {"piston_head", nullptr},
                                           {"*_head *_skull", &Sculptor::head},
                                           {"*golem_statue", &Sculptor::statue},
                                           {"decorated_pot", &Sculptor::pot},
                                           {"conduit", &Sculptor::conduit},
                                           {"bell", &Sculptor::bell},
                                           {"end_portal end_gateway", &Sculptor::portal}};
        if (const Make maker = look_up(makers, name_, Make())) (this->*maker)();
        return std::move(parts_);
    }

private:
    /// The name up to where `ending` or "_wall" starts.
    std::string stem(std::string_view ending) const {
        return std::string(name_.substr(0, std::min(name_.find("_wall"), name_.find(ending))));
    }
    bool is_on_wall() const { return has_text(name_, "_wall"); }

    /// Turns what faces south, about the vertical through the origin.
    mat4 heading() const {
        constexpr ByName<float> yaws[] = {{"west", 90}, {"north", 180}, {"east", 270}};
        const auto steps =
            static_cast<float>(parse_integer(state_.property("rotation")).value_or(0) & 15);
        return rotate_y(-look_up(yaws, state_.property("facing"), steps * 22.5F));
    }
    /// For boxes whose y runs down and whose front is -z, from a height on the block's axis.
    mat4 upright(float height, float scale = 1) const {
        return translation({0.5F, height, 0.5F}) * heading() * scaling({scale, -scale, -scale});
    }

    std::string find_skin(std::string_view names) const {
        for (const std::string_view name : split_words(names)) {
            std::string texture = "entity/" + std::string(name);
            if (assets_.has_game() && is_resource_name(texture) &&
                assets_.has(resource_path(texture, "textures", ".png")))
                return texture;
        }
        return "";
    }

    /// A skin of no size is projected, as a block's texture is.
    void add(const Skin& skin, const mat4& placement, std::initializer_list<SkinBox> boxes) {
        BlockEntityPart& part = parts_.emplace_back(BlockEntityPart{find_skin(skin.names)});
        const bool is_unfolded = !part.texture.empty() && skin.size != vec2(0);
        if (part.texture.empty()) part.texture = "block/" + state_.type.side;
        for (const SkinBox& box : boxes) {
            for (const Face face : all_faces) {
                const Quad unit = box_face(vec3(0), vec3(1), face);
                Quad quad = box_face(box.low / 16.0F, (box.low + box.size) / 16.0F, face)
                                .transformed(placement);
                if (!quad.has_area()) continue;
                for (int corner = 0; corner < 4; ++corner) {
                    quad.uvs[corner] =
                        is_unfolded
                            ? (box.skin_at + unfolded(face, unit.positions[corner], box.size)) /
                                  skin.size
                            : projected_uv(quad.positions[corner], nearest_face(quad.normal()));
                }
                part.quads.push_back(quad);
            }
        }
    }

    void chest() {
        constexpr ByName<std::string_view> kinds[] = {{"ender_*", "ender"},
                                                      {"trapped_*", "trapped"},
                                                      {"*exposed_*", "copper_exposed"},
                                                      {"*weathered_*", "copper_weathered"},
                                                      {"*oxidized_*", "copper_oxidized"},
                                                      {"*copper_*", "copper"}};
        const std::string_view type = state_.property("type");
        const bool is_half = type == "left" || type == "right";
        const float left = type == "left" ? 0 : 1;
        const float width = is_half ? 15 : 14;
        const float lock = !is_half ? 7 : type == "left" ? 0 : 15;
        add({fmt::format("chest/{}{}{}", look_up(kinds, name_, std::string_view("normal")),
                         is_half ? "_" : "", is_half ? type : "")},
            about_center(heading()),
            {{{left, 0, 1}, {width, 10, 14}, {0, 19}},
             {{left, 9, 1}, {width, 5, 14}, {0, 0}},
             {{lock, 7, 15}, {is_half ? 1 : 2, 4, 1}, {0, 0}}});
    }

    void bed() {
        const bool is_head = state_.property("part") == "head";
        const float legs = is_head ? 0 : 13;
        add({"bed/" + stem("_bed")},
            about_center(heading() * rotate_y(180)) * translation({0, 9.0F / 16, 0}) * rotate_x(90),
            {{{0, 0, 0}, {16, 16, 6}, {0, is_head ? 0 : 22}},
             {{0, legs, 6}, {3, 3, 3}, {50, 0}},
             {{13, legs, 6}, {3, 3, 3}, {50, 12}}});
    }

    void sign() {
        const Skin skin{"signs/" + stem("_sign") + " signs/oak", {64, 32}};
        const mat4 to_wall = translation(is_on_wall() ? vec3(0, 0.46875F, 0.65625F) : vec3(0));
        add(skin, upright(0.5F, 2.0F / 3) * to_wall, {{{-12, -14, -1}, {24, 12, 2}, {0, 0}}});
        if (!is_on_wall())
            add(skin, upright(0.5F, 2.0F / 3), {{{-1, -2, -1}, {2, 14, 2}, {0, 14}}});
    }

    void hanging_sign() {
        const Skin skin{"signs/hanging/" + stem("_hanging") + " signs/hanging/oak", {64, 32}};
        add(skin, upright(0.625F),
            {{{-7, 0, -1}, {14, 10, 2}, {0, 12}},
             {{-6.5F, -6, 0}, {3, 6, 0}, {0, 6}},
             {{3.5F, -6, 0}, {3, 6, 0}, {0, 6}}});
        if (is_on_wall()) add(skin, upright(0.625F), {{{-8, -6, -2}, {16, 2, 4}, {0, 0}}});
    }

    void banner() {
        const Skin skin{"banner/banner_base banner_base"};
        const mat4 placement = upright(0, 2.0F / 3);
        const vec3 bar = is_on_wall() ? vec3(-10, -20.5F, 9.5F) : vec3(-10, -44, -1);
        add(skin, placement, {{bar, {20, 2, 2}, {0, 42}}});
        if (!is_on_wall()) add(skin, placement, {{{-1, -42, -1}, {2, 42, 2}, {44, 0}}});
        add(skin, placement, {{bar - vec3(0, 0, 1), {20, 40, 1}, {0, 0}}});
        const auto dye = std::ranges::find(dyes(), stem("_banner"), &Dye::name);
        if (dye != dyes().end() && !find_skin(skin.names).empty())
            parts_.back().color = hex_color(dye->color);
    }

    void shulker_box() {
        const std::string_view facing = state_.property("facing");
        const float tilt = facing == "up" ? 0 : facing == "down" ? 180 : 90;
        add({"shulker/shulker_" + stem("_shulker") + " shulker/shulker"},
            translation(vec3(0.5F)) * heading() * rotate_x(tilt) *
                scaling(vec3(1, -1, -1) * 0.9995F),
            {{{-8, -8, -8}, {16, 12, 16}, {0, 0}}, {{-8, 0, -8}, {16, 8, 16}, {0, 28}}});
    }

    void head() {
        // One on the ground counts its turn from north.
        const mat4 placement =
            is_on_wall() ? upright(0.25F) * translation({0, 0, 0.25F}) : upright(0) * rotate_y(180);
        const std::string kind = stem(name_.ends_with("head") ? "_head" : "_skull");
        const SkinBox cube{{-4, -8, -4}, {8, 8, 8}, {0, 0}};
        if (kind == "dragon") {
            add({"enderdragon/dragon", vec2(256)},
                placement * translation({0, -0.375F, 0}) * scaling(vec3(0.75F)),
                {{{-8, -8, -10}, {16, 16, 16}, {112, 30}},
                 {{-6, -1, -24}, {12, 5, 16}, {176, 44}},
                 {{-6, 4, -24}, {12, 4, 16}, {176, 65}}});
        } else if (kind == "piglin") {
            add({"piglin/piglin"}, placement,
                {{{-5, -8, -4}, {10, 8, 8}, {0, 0}}, {{-2, -4, -5}, {4, 4, 1}, {31, 1}}});
        } else if (kind == "player" || kind == "zombie") {
            add({kind == "player" ? "player/wide/steve steve" : "zombie/zombie"}, placement,
                {cube});
        } else {
            add({kind == "creeper" ? "creeper/creeper" : "skeleton/" + kind, {64, 32}}, placement,
                {cube});
        }
    }

    void statue() {
        constexpr ByName<const char*> ages[] = {{"*exposed_*", "_exposed"},
                                                {"*weathered_*", "_weathered"},
                                                {"*oxidized_*", "_oxidized"}};
        add({fmt::format("copper_golem/copper_golem{}", look_up(ages, name_, +""))}, upright(0),
            {{{-4, -11, -3}, {8, 6, 6}, {0, 15}},
             {{-4, -16, -5}, {8, 5, 10}, {0, 0}},
             {{-1, -13, -6}, {2, 3, 2}, {56, 0}},
             {{-1, -20, -1}, {2, 4, 2}, {37, 8}},
             {{-2, -24, -2}, {4, 4, 4}, {37, 0}},
             {{-7, -12, -2}, {3, 10, 4}, {36, 16}},
             {{4, -12, -2}, {3, 10, 4}, {50, 16}},
             {{-4, -5, -2}, {4, 5, 4}, {0, 27}},
             {{0, -5, -2}, {4, 5, 4}, {16, 27}}});
    }

    void pot() {
        add({"decorated_pot/decorated_pot_side", vec2(0)}, mat4(1),
            {{{1, 0, 1}, {14, 16, 14}}, {{5, 16, 5}, {6, 1, 6}}, {{4, 17, 4}, {8, 3, 8}}});
    }

    void conduit() { add({"conduit/base", {32, 16}}, mat4(1), {{vec3(5), vec3(6), {0, 0}}}); }

    void bell() {
        add({"bell/bell_body", vec2(32)}, mat4(1),
            {{{5, 6, 5}, {6, 7, 6}, {0, 0}}, {{4, 4, 4}, {8, 2, 8}, {0, 13}}});
    }

    /// Iris draws this in place of the game's layers of stars.
    void portal() {
        BlockEntityPart part{"entity/end_portal", {}, {0.075F, 0.15F, 0.2F}, true};
        const bool is_flat = name_ == "end_portal";
        for (const Face face : all_faces) {
            if (is_flat && face > Up) continue;
            const Quad quad =
                box_face({0, is_flat ? 0.375F : 0, 0}, {1, is_flat ? 0.75F : 1, 1}, face);
            part.quads.push_back(quad.showing(vec2(0), vec2(0.2F)));
        }
        parts_.push_back(std::move(part));
    }

    const BlockState& state_;
    std::string_view name_;
    const Assets& assets_;
    std::vector<BlockEntityPart> parts_;
};

}  // namespace

std::vector<BlockEntityPart> block_entity_parts(const BlockState& state, const Assets& assets) {
    return Sculptor(state, assets).make();
}

}  // namespace shaderpack
