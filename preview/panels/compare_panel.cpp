#include "compiler/source/text.h"
#include "preview/panels/panels.h"
#include "preview/state/saved_files.h"

namespace shaderpack::preview {
namespace {

void list_differences(const Choices& left, const Choices& right) {
    std::vector<std::string> names;
    for (const Choices* side : {&left, &right}) {
        for (const auto& [name, value] : *side) add_once(names, name);
    }
    const auto value_in = [](const Choices& side, const std::string& name) {
        return side.contains(name) ? side.at(name) : "default";
    };
    std::erase_if(names, [&](const std::string& name) {
        return value_in(left, name) == value_in(right, name);
    });
    heading(names.empty() ? "The settings are the same" : "Settings that differ");
    if (names.empty() || !ImGui::BeginTable("differences", 3)) return;
    ImGui::TableSetupColumn("Option", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("Left", ImGuiTableColumnFlags_WidthFixed);
    ImGui::TableSetupColumn("Right", ImGuiTableColumnFlags_WidthFixed);
    ImGui::TableHeadersRow();
    for (const std::string& name : names) {
        for (const std::string& cell : {name, value_in(left, name), value_in(right, name)}) {
            ImGui::TableNextColumn();
            text(cell);
        }
    }
    ImGui::EndTable();
}

void left_side(Desk& desk, Subject& left) {
    heading("Left of the wipe");
    paragraph(left.pack == desk.setup.pack ? "This pack" : left.pack.string());
    if (ImGui::Button("Take my settings")) left.settings = desk.view.settings;
    ImGui::SameLine();
    if (ImGui::Button("Defaults")) left.settings.clear();
    const auto& subjects = desk.outcome.subjects;
    if (const Pack* pack = subjects.size() > 1 ? subjects[1].pack.get() : nullptr;
        pack != nullptr && !pack->profiles.empty()) {
        std::vector<std::string> names;
        for (const Profile& profile : pack->profiles) names.push_back(profile.name);
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-FLT_MIN);
        if (const auto chosen = drop_down("profile", "Profile", names))
            left.settings = choices_of(with_profile({}, pack->profiles[*chosen], pack->options));
    }
    list_differences(left.settings, desk.view.settings);
    ImGui::Spacing();
    if (ImGui::Button("Stop comparing (C)")) desk.other.reset();
}

}  // namespace

void ComparePanel::draw(Desk& desk) {
    heading("With other settings");
    paragraph(
        "The left of the picture holds the present settings, and the right shows what you change "
        "next.",
        color::dim);
    if (ImGui::Button("Hold these settings")) {
        desk.other = {desk.setup.pack, desk.view.settings};
        desk.view.panel = Panel::Settings;
    }

    heading("With another version or pack");
    ImGui::SetNextItemWidth(-em(4.5F));
    const bool is_entered = ImGui::InputTextWithHint("##pack", "A folder or zip; or drop one here",
                                                     &path_, ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::SameLine();
    if (ImGui::Button("Open", {-FLT_MIN, 0}) || is_entered) desk.compare_with(typed_path(path_));
    if (desk.other) left_side(desk, *desk.other);
}

}  // namespace shaderpack::preview
