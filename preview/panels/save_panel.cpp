#include "preview/panels/panels.h"
#include "preview/state/saved_files.h"

namespace shaderpack::preview {
namespace {

void size_field(const char* name, ivec2& size) {
    field(name);
    ImGui::PushID(name);
    if (ImGui::InputInt2("##size", &size.x)) size = glm::clamp(size, 1, max_screen_side);
    ImGui::PopID();
}

bool wide_button(const char* label, std::string_view explanation) {
    const bool is_clicked = ImGui::Button(label, {-FLT_MIN, 0});
    hint(explanation);
    return is_clicked;
}

}  // namespace

void SavePanel::draw(Desk& desk) {
    heading("Screenshot");
    size_field("Size", desk.screenshot_size);
    if (wide_button("Save a screenshot (F2)",
                    "Drawn afresh until it has settled, into `screenshots` in the current folder."))
        desk.save_screenshot();

    heading("Into the pack");
    field("Name");
    ImGui::InputText("##name", &desk.save_name);
    size_field("Test's size", desk.test_size);
    if (wide_button("Save the view as a scene (F3)", "In `scenes`, for --scene and for tests."))
        desk.save_scene();
    if (wide_button("Save the view as a picture test (F4)",
                    "In `tests`, with the settings and the picture, for `shaderpack test`."))
        desk.save_picture_test();
    if (wide_button("Save the settings as a preset", "Among the presets, which become profiles.")) {
        desk.with_pack([&](const Pack& pack) {
            return saved(save_preset(pack, desk.view.settings, desk.save_name));
        });
    }

    heading("A player's settings file");
    if (!settings_file_) settings_file_ = desk.setup.pack.string() + ".txt";
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::InputText("##file", &*settings_file_);
    const std::filesystem::path file = typed_path(*settings_file_);
    std::error_code unreadable;
    const bool is_there = std::filesystem::exists(file, unreadable);
    const ImVec2 half((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2, 0);
    ImGui::BeginDisabled(!is_there);
    if (ImGui::Button("Load", half)) desk.load_settings(file);
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (ImGui::Button(is_there ? "Replace" : "Save", half)) {
        desk.with_pack([&](const Pack& pack) {
            return saved(save_player_settings(pack, desk.view.settings, file));
        });
    }
    paragraph("The game keeps this file beside the pack. Dropping one on the window loads it too.",
              color::dim);
}

}  // namespace shaderpack::preview
