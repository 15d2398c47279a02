#include "preview/panels/panels.h"
#include "renderer/profile/heat_map.h"

namespace shaderpack::preview {

namespace {

void heat_fields(Desk& desk) {
    ImGui::Checkbox("Show where on the screen the time goes", &desk.shows_heat);
    hint("The heat map of `profile`. Each pass is compiled and run once more.");
    if (!desk.shows_heat) return;
    const vec2 corner = to_vec(ImGui::GetCursorScreenPos());
    const vec2 size(ImGui::GetContentRegionAvail().x, em(0.6F));
    ImGui::Dummy(to_im(size));
    constexpr float steps = 32;
    for (int step = 0; step < steps; ++step) {
        const Rgba tint = HeatMap::color_of(step / (steps - 1));
        ImGui::GetWindowDrawList()->AddRectFilled(
            to_im(corner + size * vec2(step / steps, 0)),
            to_im(corner + size * vec2((step + 1) / steps, 1)),
            IM_COL32(tint.r, tint.g, tint.b, 255));
    }
    paragraph(fmt::format("A screen full of the brightest would take a GPU {:.3g} ms.",
                          desk.outcome.inspected->hottest),
              color::dim);
}

}  // namespace

void passes_panel(Desk& desk) {
    heat_fields(desk);
    const std::vector<PassTime>& times = desk.outcome.times;
    double total = 0;
    double longest = 1e-9;
    for (const PassTime& time : times) {
        total += time.milliseconds;
        longest = std::max(longest, time.milliseconds);
    }
    heading(times.empty() ? "Timing..."
                          : fmt::format("{:.2f} ms in {} passes", total, times.size()));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, em(0.15F)));
    for (const auto& [pass, milliseconds] : times) {
        const vec2 corner = to_vec(ImGui::GetCursorScreenPos());
        const vec2 size(ImGui::GetContentRegionAvail().x, em(1.3F));
        ImGui::Dummy(to_im(size));
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const auto bar = [&](double share, ImGuiCol part) {
            list.AddRectFilled(to_im(corner), to_im(corner + size * vec2(share, 1)),
                               ImGui::GetColorU32(part), em(0.15F));
        };
        bar(1, ImGuiCol_FrameBg);
        bar(milliseconds / longest, ImGuiCol_PlotHistogram);
        const auto label = [&](const std::string& words, float x, bool ends_there) {
            x -= ends_there ? ImGui::CalcTextSize(words.c_str()).x : 0;
            list.AddText(to_im(corner + vec2(x, em(0.15F))), color::text, words.c_str());
        };
        label(pass, em(0.4F), false);
        label(fmt::format("{:.2f} ms", milliseconds), size.x - em(3.4F), true);
        label(fmt::format("{:.0f}%", 100 * milliseconds / std::max(total, longest)),
              size.x - em(0.4F), true);
    }
    ImGui::PopStyleVar();
    ImGui::Spacing();
    paragraph(
        "While this panel is open, each pass runs by itself and is compiled just as in the game. "
        "So "
        "the frame rate is lower, and each step of a slider would need a compile.",
        color::dim);
}

}  // namespace shaderpack::preview
