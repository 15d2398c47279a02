#include "compiler/source/text.h"
#include "preview/panels/panels.h"

namespace shaderpack::preview {
namespace {

/// A list that takes half the panel's width. `nothing` is the label of the empty name.
void name_list(const char* title, std::span<const std::string> names, std::string& chosen,
               const char* nothing = nullptr) {
    ImGui::TableNextColumn();
    text(title, color::accent);
    if (!ImGui::BeginListBox((std::string("##") + title).c_str(), {-FLT_MIN, -em(0.3F)})) return;
    for (const std::string& name : names) {
        if (ImGui::Selectable(printable(name).c_str(), name == chosen)) chosen = name;
    }
    if (nothing != nullptr && ImGui::Selectable(nothing, chosen.empty())) chosen.clear();
    ImGui::EndListBox();
}

void mark_count(std::size_t count, const char* noun, const Rgba& mark) {
    ImGui::SameLine();
    text(count_of(count, noun), count > 0 ? IM_COL32(mark.r, mark.g, mark.b, 255) : color::dim);
}

}  // namespace

void value_fields(BufferView& view, const Inspected& inspected,
                  const std::optional<vec2>& pointed) {
    const float gap = em(0.25F);
    field("Channels");
    const float share = (ImGui::GetContentRegionAvail().x - 4 * gap) / 5.5F;
    for (const auto& [label, channels] :
         {std::pair("RGB", ""), {"R", "r"}, {"G", "g"}, {"B", "b"}, {"A", "a"}}) {
        if (*channels != 0) ImGui::SameLine(0, gap);
        if (toggle_button(label, view.channels == channels,
                          {share * (*channels != 0 ? 1 : 1.5F), 0}))
            view.channels = channels;
    }

    field("Black, white");
    vec2 range = view.range && !view.fits_range ? *view.range : inspected.range;
    ImGui::SetNextItemWidth(-em(6.4F));
    const float step = std::max(std::abs(range.y - range.x), 1e-6F) / 200;
    if (ImGui::DragFloat2("##range", &range.x, step, 0, 0, "%.5g",
                          ImGuiSliderFlags_NoRoundToFormat) &&
        std::isnormal(range.y - range.x)) {
        view.range = range;
        view.fits_range = false;
    }
    hint("Drag a number, or double-click to type it");
    ImGui::SameLine(0, gap);
    if (toggle_button("Fit", view.fits_range)) view.fits_range = !view.fits_range;
    ImGui::SameLine(0, gap);
    if (ImGui::Button("Reset", {-FLT_MIN, 0})) view = {view.channels};

    const FloatImage* values = inspected.values.get();
    if (values == nullptr) return;
    text(fmt::format("{}x{} {}", values->width, values->height, inspected.format), color::dim);
    mark_count(inspected.nans, "NaN", nan_mark);
    mark_count(inspected.infinities, "infinite value", infinity_mark);
    if (!pointed) return code("Point to read; scroll to zoom", color::dim);
    const ivec2 size(values->width, values->height);
    const ivec2 at = glm::clamp(ivec2(*pointed * vec2(size)), ivec2(0), size - 1);
    const vec4 value = values->at(at.x, at.y);
    code(fmt::format("{},{}: {:.5g} {:.5g} {:.5g} {:.5g}", at.x, at.y, value.r, value.g, value.b,
                     value.a));
}

void buffers_panel(Desk& desk) {
    const Inspected& inspected = *desk.outcome.inspected;
    value_fields(desk.buffer_view, inspected, desk.pointed);
    if (!inspected.problem.empty()) paragraph(inspected.problem, color::warning);
    ImGui::Checkbox("Find the lines behind wrong values", &desk.checks_values);
    hint(
        "NaNs, undefined operations and reads out of range, as `render` finds them. Each pass is "
        "compiled and run once more.");
    if (desk.checks_values && inspected.faults.empty()) {
        ImGui::SameLine();
        text("none", color::dim);
    }
    ImGui::Separator();
    if (!ImGui::BeginTable("probe", 2)) return;
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 2);
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 3);
    Probe& probe = desk.probe;
    const Probe before = probe;
    name_list("Buffer", inspected.buffers, probe.buffer);
    name_list("After", inspected.passes, probe.after, "the whole frame");
    // Before `final` there is no screen to look at.
    if (probe.buffer == screen_name && !probe.after.empty() && probe.after != "final")
        probe = before.buffer == screen_name ? Probe{"colortex0", probe.after} : Probe();
    ImGui::EndTable();
}

}  // namespace shaderpack::preview
