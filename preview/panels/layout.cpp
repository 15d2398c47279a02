#include "preview/panels/layout.h"

#include "compiler/source/text.h"
#include "preview/panels/keys.h"

namespace shaderpack::preview {
namespace {

constexpr ImGuiWindowFlags unscrolled = ImGuiWindowFlags_NoScrollbar |
                                        ImGuiWindowFlags_NoScrollWithMouse |
                                        ImGuiWindowFlags_NoBringToFrontOnFocus;

/// Moves on to where something so wide ends the line. False if there is no room.
bool align_right(float width) {
    ImGui::SameLine();
    const float spare = ImGui::GetContentRegionAvail().x - width;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0F));
    return spare >= 0;
}

float width_of(std::string_view words) {
    return ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
}

void list_keys() {
    if (!ImGui::BeginTable("keys", 2, ImGuiTableFlags_SizingFixedFit)) return;
    for (const KeyUse& use : key_uses()) {
        ImGui::TableNextColumn();
        text(use.name, color::accent);
        ImGui::TableNextColumn();
        text(use.effect);
    }
    ImGui::EndTable();
}

}  // namespace

bool Layout::shows_notice() const {
    const std::chrono::seconds lasts(desk.notice.is_error ? 10 : 4);
    return !desk.notice.text.empty() && std::chrono::steady_clock::now() < desk.notice_time + lasts;
}

std::string Layout::take_new_text() {
    const PackMenu* menu = desk.menu();
    if (menu == nullptr) return {};
    const std::pair source(menu->shared_pack(), menu->language());
    return std::exchange(text_of_, source) == source ? ""
                                                     : menu->all_text() + desk.setup.pack.string();
}

void Layout::toggle_panel(Panel panel) {
    desk.view.panel = desk.view.panel == panel && !is_bare ? Panel::None : panel;
    is_bare = false;
    window.capture_mouse(false);
}

void Layout::search_options() {
    desk.view.panel = Panel::None;
    toggle_panel(Panel::Settings);
    settings_.start_search();
}

void Layout::take(const Input& input, double seconds) {
    // The time that has passed belongs to the keys as they were.
    desk.advance(seconds, heading_, pace_);
    heading_ = heading_of(input);
    pace_ = ImGui::GetIO().KeyCtrl ? 3 : 1;
    turn(desk.view.point->camera, input.captured_motion);
    if (input.focus == false) window.capture_mouse(false);
    press_key(*this, input);
    for (const std::filesystem::path& path : input.dropped)
        to_lower(path.extension().string()) == ".txt" ? desk.load_settings(path)
                                                      : desk.compare_with(path);
}

void Layout::top_bar() {
    View& view = desk.view;
    float tabs = 0;
    for (const char* name : panel_names)
        tabs += width_of(name) + 2 * ImGui::GetStyle().FramePadding.x + em(0.2F);

    if (toggle_button(view.is_paused ? "Paused###pause" : "Pause###pause", view.is_paused,
                      {em(4.6F), 0}))
        view.is_paused = !view.is_paused;
    ImGui::SameLine();
    if (ImGui::Button("Step")) desk.step();
    ImGui::SameLine(0, em(1));
    const float room = ImGui::GetContentRegionAvail().x - tabs - em(7.5F);
    if (room > em(6)) {
        ImGui::SetNextItemWidth(std::min(room, em(24)));
        time_slider(desk);
        ImGui::SameLine();
        ImGui::Checkbox("Run time", &view.time_runs);
    }
    align_right(tabs);
    for (std::size_t index = 0; index < panel_names.size(); ++index) {
        if (toggle_button(panel_names[index], view.panel == static_cast<Panel>(index)))
            toggle_panel(static_cast<Panel>(index));
        ImGui::SameLine(0, em(0.2F));
    }
}

void Layout::bottom_bar(double busy) {
    const Outcome& outcome = desk.outcome;
    std::string status;
    std::string warnings;
    if (!outcome.subjects.empty() && outcome.subjects[0].picture) {
        const SubjectOutcome& own = outcome.subjects[0];
        frame_seconds_ =
            std::lerp(frame_seconds_, outcome.frame_seconds,
                      std::clamp(4 * std::max(frame_seconds_, outcome.frame_seconds), 0.05, 1.0));
        status = fmt::format("{}x{}, {:.1f} ms", own.picture.size().x, own.picture.size().y,
                             1000 * frame_seconds_);
        if (!own.warnings.empty()) warnings = count_of(own.warnings.size(), "warning");
    }
    shows_warnings_ &= !warnings.empty();
    // They outlast the window, and would otherwise hide an edit to a default.
    const std::size_t count = desk.settings().size();
    const std::string changed = count > 0 ? count_of(count, "setting") + " changed" : "";
    if (busy > 1) status = fmt::format("working, {:.0f} s", busy);

    const float reserved = width_of(changed + warnings) + em(12);
    for (const KeyUse& use : key_uses()) {
        // The key that lists the rest is the last to go when there is no room.
        const bool lists_all = use.name == std::string_view("H");
        if (use.brief == nullptr ||
            (!lists_all && ImGui::GetContentRegionAvail().x <
                               reserved + width_of(use.name) + width_of(use.brief) + em(7)))
            continue;
        text(use.name);
        ImGui::SameLine(0, em(0.35F));
        text(use.brief, color::dim);
        ImGui::SameLine(0, em(1.1F));
    }
    text("");
    align_right(width_of(changed + warnings + status) + em(2));
    if (link(changed)) desk.view.panel = Panel::Settings;
    ImGui::SameLine(0, em(1));
    text(warnings, color::warning);
    if (ImGui::IsItemClicked()) shows_warnings_ = !shows_warnings_;
    hint("Click to show them");
    ImGui::SameLine(0, em(1));
    text(status, color::dim);
    hint("The picture's size, and the time that a frame takes on " + outcome.driver);
}

void Layout::side_panel() {
    switch (desk.view.panel) {
        case Panel::Scene: return scene_panel(desk);
        case Panel::Settings: return settings_.draw(desk);
        case Panel::Buffers: return buffers_panel(desk);
        case Panel::Pixel: return pixel_.draw(desk);
        case Panel::Passes: return passes_panel(desk);
        case Panel::Compare: return compare_.draw(desk);
        case Panel::Save: return save_.draw(desk);
        case Panel::None: return;
    }
}

void Layout::panel_edge(const Box& picture) {
    const vec2 top = picture.corner + vec2(picture.size.x - em(0.4F), 0);
    ImGui::SetCursorScreenPos(to_im(top));
    ImGui::InvisibleButton("edge", {em(0.4F), picture.size.y});
    if (ImGui::IsItemActive())
        panel_ems_ =
            std::max((ImGui::GetIO().DisplaySize.x - ImGui::GetMousePos().x) / em(1), 22.0F);
    if (ImGui::IsItemHovered() || ImGui::IsItemActive())
        ImGui::GetForegroundDrawList()->AddRectFilled(to_im(top), ImGui::GetItemRectMax(),
                                                      color::accent);
}

void Layout::status_tag(const Box& picture, double busy) const {
    const vec2 middle = picture.corner + picture.size / 2.0F;
    const vec2 top_right = picture.corner + vec2(picture.size.x - em(1), em(1));
    if (desk.outcome.frames == 0) {
        tag("Compiling the pack and building the scene...", middle, vec2(0.5F));
    } else if (busy > std::max(0.4, 3 * frame_seconds_)) {
        tag("Working...", top_right, {1, 0});
    } else if (window.has_mouse()) {
        tag("Esc frees the mouse", top_right, {1, 0});
    }
}

void Layout::overlays(const Box& picture) {
    fault_overlay(desk, picture, shows_warnings_);
    // In the middle of the window, since the picture may be narrower than the list.
    if (shows_keys)
        overlay("keys", {to_vec(ImGui::GetIO().DisplaySize) / 2.0F, vec2(0)}, list_keys,
                vec2(0.5F));
    if (!shows_notice()) return;
    const float width =
        std::min(width_of(desk.notice.text) + 2 * ImGui::GetStyle().WindowPadding.x + 2,
                 picture.size.x - em(2));
    overlay("notice", {picture.corner + vec2(em(1), picture.size.y - em(1)), {width, 0}},
            [&] { paragraph(desk.notice.text, desk.notice.is_error ? color::error : color::text); },
            {0, 1});
}

void Layout::draw(const Input& input, double seconds, double busy) {
    take(input, seconds);
    const vec2 whole = to_vec(ImGui::GetIO().DisplaySize);
    const vec2 padding = to_vec(ImGui::GetStyle().WindowPadding) * vec2(1, 0.6F);
    const float top = is_bare ? 0 : std::round(ImGui::GetFrameHeight() + 2 * padding.y);
    const float bottom = is_bare ? 0 : std::round(em(1) + 2 * padding.y);
    const float side = is_bare || desk.view.panel == Panel::None
                           ? 0
                           : std::min(em(panel_ems_), std::round(whole.x * 0.45F));
    const Box picture{{0, top}, glm::max(whole - vec2(side, top + bottom), 1.0F)};
    desk.area = picture.size;

    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(0, 0));
    fixed_window(
        "picture", picture,
        [&] {
            if (side > 0) panel_edge(picture);
            picture_.draw(desk, window, picture);
            status_tag(picture, busy);
        },
        unscrolled | ImGuiWindowFlags_NoBackground);
    ImGui::PopStyleVar();
    if (!is_bare) {
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, to_im(padding));
        fixed_window(
            "top", {{0, 0}, {whole.x, top}}, [&] { top_bar(); }, unscrolled);
        fixed_window(
            "bottom", {{0, whole.y - bottom}, {whole.x, bottom}}, [&] { bottom_bar(busy); },
            unscrolled);
        ImGui::PopStyleVar();
    }
    if (side > 0) {
        fixed_window(
            panel_names[static_cast<int>(desk.view.panel)],
            {{picture.size.x, top}, {side, picture.size.y}}, [&] { side_panel(); },
            ImGuiWindowFlags_NoBringToFrontOnFocus);
    }
    overlays(picture);
}

}  // namespace shaderpack::preview
