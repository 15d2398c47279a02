#include "renderer/scene/mobs.h"

#include <algorithm>

#include "renderer/scene/noise.h"

namespace shaderpack {
namespace {

using Parts = std::vector<Mob::Part>;

// A skin is four patches: the three coats, then the face, drawn in the top left of its patch.
constexpr int patch_side = 32;
constexpr int skin_side = 2 * patch_side;
constexpr int face_patch = 3;

ivec2 patch_origin(int patch) {
    return ivec2(patch % 2, patch / 2) * patch_side;
}

Parts biped(float limb, float leg_length) {
    const float shoulder = leg_length + 12;
    return {{{-4, shoulder, -4}, {8, 8, 8}, 0, true},
            {{-4, leg_length, -2}, {8, 12, 4}, 1},
            {{-4 - limb, shoulder - leg_length, -limb / 2}, {limb, leg_length, limb}, 0},
            {{4, shoulder - leg_length, -limb / 2}, {limb, leg_length, limb}, 0},
            {{-2 - limb / 2, 0, -limb / 2}, {limb, leg_length, limb}, 2},
            {{2 - limb / 2, 0, -limb / 2}, {limb, leg_length, limb}, 2}};
}

Parts quadruped(const vec3& body, float leg_length) {
    const vec3 head(-4, leg_length + body.y - 6, body.z / 2 - 2);
    Parts parts = {{head, {8, 8, 8}, 0, true},
                   {head + vec3(2, 1, 8), {4, 3, 1}, 2},
                   {{-body.x / 2, leg_length, -body.z / 2}, body, 1}};
    for (const float x : {-body.x / 2, body.x / 2 - 4}) {
        for (const float z : {-body.z / 2, body.z / 2 - 5}) {
            parts.push_back({{x, 0, z}, {4, leg_length, 4}});
        }
    }
    return parts;
}

Parts spider() {
    Parts parts = {{{-4, 4, 3}, {8, 8, 8}, 0, true},
                   {{-3, 5, -3}, {6, 6, 6}, 1},
                   {{-5, 4, -15}, {10, 8, 12}, 1}};
    for (const float z : {-7.0F, -4.0F, -1.0F, 2.0F}) {
        parts.push_back({{-13, 7, z}, {26, 2, 2}, 2});
        for (const float x : {-15.0F, 13.0F}) parts.push_back({{x, 0, z}, {2, 8, 2}, 2});
    }
    return parts;
}

Parts dragon() {
    Parts parts = quadruped({16, 12, 32}, 8);
    parts.push_back({{-3, 13, -40}, {6, 6, 24}});
    for (const float x : {-36.0F, 8.0F}) parts.push_back({{x, 19, -8}, {28, 1, 20}, 2});
    return parts;
}

Texel skin_texel(const Mob& mob, int x, int y, bool eyes_only) {
    const int patch = x / patch_side + y / patch_side * 2;
    const ivec2 local = ivec2(x, y) - patch_origin(patch);
    const int from_middle = local.x < 4 ? 3 - local.x : local.x - 4;
    const bool is_eye =
        patch == face_patch && local.y == 3 && (from_middle == 1 || from_middle == 2);
    const bool is_mouth = patch == face_patch && local.y == 6 && from_middle < 2;
    if (is_eye) {
        const bool is_white = from_middle == 2 && !mob.eyes_glow;
        return {.color = hex_color(is_white ? 0xF0F0F0 : mob.eye_color), .smoothness = 0.8F};
    }
    if (eyes_only) return {.color = vec3(0), .alpha = 0};
    const vec2 point(x, y);
    const float mottle =
        0.8F + 0.18F * noise_2d(point.x / 3, point.y / 3, 1) + 0.08F * random_at(x, y, 0, 2);
    return {.color = hex_color(mob.coats[patch % face_patch]) * (is_mouth ? 0.55F : mottle),
            .alpha = mob.alpha,
            .smoothness = 0.2F};
}

}  // namespace

std::span<const Mob> mobs() {
    static const std::vector<Mob> table = {
        {"player", {0xC8966E, 0xB8442E, 0x38485E}, 0x3A6A3A, biped(4, 12)},
        {"zombie", {0x5E8A48, 0x4A5E78, 0x4E4034}, 0x101010, biped(4, 12)},
        {"skeleton", {0xCACAC2, 0xA8A8A0, 0xCACAC2}, 0x202020, biped(2, 12)},
        {"enderman", {0x18161C, 0x121016, 0x18161C}, 0xD87AF8, biped(2, 26), 1, true},
        {"pig", {0xF0A6A2, 0xEC9C9A, 0xD47478}, 0x201818, quadruped({10, 8, 16}, 6)},
        {"cow", {0x56402C, 0x6A5038, 0xC8B4A4}, 0x141010, quadruped({12, 10, 18}, 12)},
        {"sheep", {0xB89E88, 0xF0F0EC, 0xE0B0B0}, 0x141010, quadruped({12, 10, 18}, 10)},
        {"spider", {0x3C342C, 0x302822, 0x241E1A}, 0xF02018, spider(), 1, true},
        {"slime",
         {0x78C864, 0x58A048, 0},
         0x183818,
         {{{-5, 3, -5}, {10, 10, 10}, 1}, {{-8, 0, -8}, {16, 16, 16}, 0, true}},
         0.7F},
        {"creeper",
         {0x5CB450, 0x4A9A44, 0x3C7C38},
         0x101010,
         {{{-4, 18, -4}, {8, 8, 8}, 0, true},
          {{-4, 6, -2}, {8, 12, 4}, 1},
          {{-4, 0, -6}, {8, 6, 12}, 2}}},
        {"ender_dragon", {0x2A2630, 0x201C26, 0x5A5464}, 0xD87AF8, dragon(), 1, true},
        {"oak_sign",
         {0xB8945F, 0x6E5432, 0},
         0,
         {{{-8, 9, -0.7F}, {16, 8, 1.4F}, 0}, {{-0.7F, 0, -0.7F}, {1.4F, 9, 1.4F}, 1}},
         1,
         false,
         true},
        {"chest",
         {0xA8762E, 0x8A5E22, 0xC4C4C4},
         0,
         {{{-7, 0, -7}, {14, 10, 14}, 0},
          {{-7, 10, -7}, {14, 4, 14}, 1},
          {{-1, 7, 7}, {2, 4, 1}, 2}},
         1,
         false,
         true},
    };
    return table;
}

float Mob::height() const {
    float top = 0;
    for (const Part& part : parts) top = std::max(top, part.low.y + part.size.y);
    return top / 16;
}

const Mob* find_mob(std::string_view name) {
    const auto found = std::ranges::find(mobs(), name, &Mob::name);
    return found == mobs().end() ? nullptr : &*found;
}

std::vector<Quad> mob_quads(const Mob& mob) {
    std::vector<Quad> quads;
    for (const Mob::Part& part : mob.parts) {
        for (const Face face : all_faces) {
            const Quad quad = box_face(part.low / 16.0F, (part.low + part.size) / 16.0F, face);
            const bool is_face = part.has_face && face == South;
            const vec2 texels = 16.0F * vec2(glm::distance(quad.positions[0], quad.positions[3]),
                                             glm::distance(quad.positions[0], quad.positions[1]));
            const vec2 origin = patch_origin(is_face ? face_patch : part.coat) + (is_face ? 0 : 1);
            quads.push_back(quad.showing(origin / float{skin_side},
                                         (is_face ? vec2(8) : texels) / float{skin_side}));
        }
    }
    return quads;
}

MaterialImages paint_mob_skin(std::string_view name) {
    const bool eyes_only = name.ends_with("_eyes");
    const Mob* mob = find_mob(name.substr(0, name.rfind("_eyes")));
    if (mob == nullptr) return {};
    return paint_material(skin_side,
                          [&](int x, int y) { return skin_texel(*mob, x, y, eyes_only); });
}

}  // namespace shaderpack
