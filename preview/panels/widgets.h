#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include <imgui.h>
#include <imgui_stdlib.h>

#include "preview/state/pack_menu.h"
#include "renderer/scene/math.h"

/// The look that the panels share. Text from a pack goes only through these, never into a format or
/// a label of Dear ImGui's.
namespace shaderpack::preview {

namespace color {
inline constexpr ImU32 accent = IM_COL32(110, 175, 255, 255);
inline constexpr ImU32 dim = IM_COL32(150, 156, 168, 255);
inline constexpr ImU32 error = IM_COL32(255, 120, 110, 255);
inline constexpr ImU32 text = IM_COL32(228, 231, 237, 255);
inline constexpr ImU32 veil = IM_COL32(16, 18, 22, 235);
inline constexpr ImU32 warning = IM_COL32(240, 195, 90, 255);
}  // namespace color

void set_style(float scale);

/// So many times the height of the text.
float em(float count = 1);

inline vec2 to_vec(const ImVec2& point) {
    return {point.x, point.y};
}
inline ImVec2 to_im(const vec2& point) {
    return {point.x, point.y};
}

/// A rectangle of the window, in pixels.
struct Box {
    vec2 corner;
    vec2 size;
};

/// A window of Dear ImGui's that cannot be moved. One whose height is 0 fits its contents.
void fixed_window(const char* name, const Box& box, const std::function<void()>& contents,
                  ImGuiWindowFlags flags = 0, const vec2& pivot = vec2(0));

/// One that lies over the picture.
void overlay(const char* name, const Box& box, const std::function<void()>& contents,
             const vec2& pivot = vec2(0));
/// A few words over the picture. `pivot` says which part of them is `at`, from 0 to 1 each way.
void tag(std::string_view words, const vec2& at, const vec2& pivot);

/// As in "shaders/final.fsh:12".
std::string place_name(const Place& place);

ImU32 tint_of(const TextRun& run, ImU32 otherwise);
void text(std::string_view words, ImU32 tint = color::text);
void paragraph(std::string_view words, ImU32 tint = color::text);
void code(std::string_view words, ImU32 tint = color::text);
/// The width of one character of that.
float code_advance();
/// A label with the game's `§` codes.
void styled_text(std::string_view label, ImU32 tint = color::text);
void heading(std::string_view words);
/// For the last item.
void hint(std::string_view words);
/// Text that can be clicked.
bool link(std::string_view words);

/// Puts a name at the left, and leaves the rest of the line to the next item.
void field(std::string_view name);

/// A list that drops down. Returns the index of the item that has just been chosen.
std::optional<std::size_t> drop_down(std::string_view id, std::string_view current,
                                     std::span<const std::string> items);

/// A button that looks pressed while `is_on`.
bool toggle_button(const char* label, bool is_on, const vec2& size = vec2(0));

}  // namespace shaderpack::preview
