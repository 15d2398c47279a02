#include "preview/panels/widgets.h"

#include <fmt/core.h>

#include "compiler/source/text.h"

namespace shaderpack::preview {

void set_style(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style = ImGuiStyle();
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {8, 6};
    style.CellPadding = {4, 3};
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.WindowBorderSize = 0;
    style.WindowMinSize = {1, 1};
    style.ScrollbarSize = 12;
    style.ScaleAllSizes(scale);

    const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImU32 tint) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(tint);
    };
    paint({ImGuiCol_Text}, color::text);
    paint({ImGuiCol_TextDisabled}, color::dim);
    paint({ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg}, IM_COL32(28, 30, 36, 255));
    paint({ImGuiCol_PopupBg}, IM_COL32(36, 39, 47, 255));
    paint({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab}, IM_COL32(62, 66, 78, 255));
    paint({ImGuiCol_FrameBg}, IM_COL32(44, 48, 58, 255));
    paint({ImGuiCol_Button}, IM_COL32(53, 58, 71, 255));
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
           ImGuiCol_HeaderHovered},
          IM_COL32(66, 73, 90, 255));
    paint({ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_SliderGrab,
           ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram},
          IM_COL32(52, 106, 182, 255));
    paint({ImGuiCol_CheckMark}, color::accent);

    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigInputTextCursorBlink = false;  // A window at rest draws nothing.
}

float em(float count) {
    return std::round(ImGui::GetFontSize() * count);
}

void fixed_window(const char* name, const Box& box, const std::function<void()>& contents,
                  ImGuiWindowFlags flags, const vec2& pivot) {
    ImGui::SetNextWindowPos(to_im(box.corner), ImGuiCond_Always, to_im(pivot));
    ImGui::SetNextWindowSize(to_im(box.size));
    if (ImGui::Begin(name, nullptr,
                     flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                         ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing))
        contents();
    ImGui::End();
}

void overlay(const char* name, const Box& box, const std::function<void()>& contents,
             const vec2& pivot) {
    ImGui::PushStyleColor(ImGuiCol_WindowBg, color::veil);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.4F));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    fixed_window(name, box, contents, 0, pivot);
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();
}

void tag(std::string_view words, const vec2& at, const vec2& pivot) {
    const std::string shown = printable(words);
    const vec2 padding(em(0.6F), em(0.3F));
    const vec2 size = to_vec(ImGui::CalcTextSize(shown.c_str())) + 2.0F * padding;
    const vec2 corner = glm::round(at - size * pivot);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(to_im(corner), to_im(corner + size), color::veil, em(0.3F));
    list.AddText(to_im(corner + padding), color::text, shown.c_str());
}

std::string place_name(const Place& place) {
    return place.line > 0 ? fmt::format("{}:{}", place.file, place.line) : place.file;
}

ImU32 tint_of(const TextRun& run, ImU32 otherwise) {
    return run.color ? IM_COL32(*run.color >> 16, *run.color >> 8 & 255, *run.color & 255, 255)
                     : otherwise;
}

void text(std::string_view words, ImU32 tint) {
    ImGui::PushStyleColor(ImGuiCol_Text, tint);
    ImGui::TextUnformatted(printable(words).c_str());
    ImGui::PopStyleColor();
}

void paragraph(std::string_view words, ImU32 tint) {
    ImGui::PushTextWrapPos();
    text(words, tint);
    ImGui::PopTextWrapPos();
}

void code(std::string_view words, ImU32 tint) {
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts.back());
    text(words, tint);
    ImGui::PopFont();
}

float code_advance() {
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts.back());
    const float advance = ImGui::CalcTextSize("0123456789").x / 10;
    ImGui::PopFont();
    return advance;
}

void styled_text(std::string_view label, ImU32 tint) {
    ImGui::BeginGroup();
    for (const TextRun& run : text_runs(label)) {
        text(run.text, tint_of(run, tint));
        ImGui::SameLine(0, 0);
    }
    text("");
    ImGui::EndGroup();
}

void heading(std::string_view words) {
    if (ImGui::GetCursorPosY() > em(2)) ImGui::Dummy({0, em(0.4F)});
    text(words, color::accent);
    ImGui::Separator();
}

void hint(std::string_view words) {
    if (!ImGui::IsItemHovered() || ImGui::IsItemActive()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(24));
    text(words);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool link(std::string_view words) {
    text(words, color::accent);
    if (ImGui::IsItemHovered()) {
        const ImVec2 end = ImGui::GetItemRectMax();
        ImGui::GetWindowDrawList()->AddLine({ImGui::GetItemRectMin().x, end.y}, end, color::accent);
    }
    return ImGui::IsItemClicked();
}

void field(std::string_view name) {
    ImGui::AlignTextToFramePadding();
    text(name, color::dim);
    ImGui::SameLine(em(8.5F));
    ImGui::SetNextItemWidth(-FLT_MIN);
}

std::optional<std::size_t> drop_down(std::string_view id, std::string_view current,
                                     std::span<const std::string> items) {
    if (!ImGui::BeginCombo(("##" + std::string(id)).c_str(), plain_text(current).c_str(),
                           ImGuiComboFlags_HeightLarge))
        return std::nullopt;
    std::optional<std::size_t> chosen;
    for (std::size_t index = 0; index < items.size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        const float left = ImGui::GetCursorPosX();
        if (ImGui::Selectable("##item", items[index] == current)) chosen = index;
        if (items[index] == current) ImGui::SetItemDefaultFocus();
        ImGui::SameLine(left);
        styled_text(items[index]);
        ImGui::PopID();
    }
    ImGui::EndCombo();
    return chosen;
}

bool toggle_button(const char* label, bool is_on, const vec2& size) {
    for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered})
        ImGui::PushStyleColor(part, ImGui::GetColorU32(is_on ? ImGuiCol_ButtonActive : part));
    const bool is_clicked = ImGui::Button(label, to_im(size));
    ImGui::PopStyleColor(2);
    return is_clicked;
}

}  // namespace shaderpack::preview
