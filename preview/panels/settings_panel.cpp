#include "compiler/source/text.h"
#include "preview/panels/panels.h"

namespace shaderpack::preview {
namespace {

using Entry = PackMenu::Entry;

/// The height of the name above a control.
constexpr float label_ems = 1.45F;

void entry_tooltip(const PackMenu& menu, const Entry& entry) {
    if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return;
    // At an end of the panel, where it hides neither the picture nor what is being pointed at.
    const vec2 corner = to_vec(ImGui::GetWindowPos());
    const vec2 size = to_vec(ImGui::GetWindowSize());
    const float end = ImGui::GetMousePos().y < corner.y + size.y * 0.6F ? 1 : 0;
    ImGui::SetNextWindowPos({corner.x, corner.y + size.y * end}, ImGuiCond_Always, {0, end});
    ImGui::SetNextWindowSize({size.x, 0});
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(size.x - em(0.75F));
    styled_text(menu.label(entry), color::accent);
    for (const std::string& line : menu.tooltip(entry)) text(plain_text(line));
    if (entry.option != nullptr) {
        ImGui::Separator();
        code(fmt::format("{}: a right click resets it to {}", entry.name,
                         entry.option->default_value),
             color::dim);
    }
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

/// Draws a label over the last item, since Dear ImGui would read a format or an ID in it.
void overlay_label(std::string_view label) {
    const vec2 low = to_vec(ImGui::GetItemRectMin());
    const vec2 size = to_vec(ImGui::GetItemRectSize());
    const vec2 extent = to_vec(ImGui::CalcTextSize(plain_text(label).c_str()));
    vec2 at = glm::floor(low + glm::max((size - extent) / 2.0F, vec2(em(0.3F), 0)));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(to_im(low), to_im(low + size), true);
    for (const TextRun& run : text_runs(label)) {
        list.AddText(to_im(at), tint_of(run, color::text), run.text.c_str());
        at.x += ImGui::CalcTextSize(run.text.c_str()).x;
    }
    list.PopClipRect();
}

void profile_control(Desk& desk, const Settings& settings) {
    const PackMenu& menu = *desk.menu();
    const Pack& pack = menu.pack();
    std::vector<std::string> labels;
    for (const Profile& profile : pack.profiles) labels.push_back(menu.profile_label(profile.name));
    const Profile* current = matching_profile(pack.profiles, pack.options, settings);
    if (const auto chosen = drop_down(
            "profile", current != nullptr ? menu.profile_label(current->name) : "Custom", labels))
        desk.choose_profile(pack.profiles[*chosen]);
}

void option_control(Desk& desk, const Entry& entry, std::string_view value) {
    const PackMenu& menu = *desk.menu();
    const Option& option = *entry.option;
    const ImVec2 size(ImGui::GetContentRegionAvail().x, 0);
    if (option.is_boolean) {
        const bool is_on = value == "true";
        if (toggle_button(is_on ? "On###value" : "Off###value", is_on, to_vec(size)))
            desk.set_option(option, is_on ? "false" : "true");
    } else if (entry.kind == Entry::Kind::Slider) {
        const int last = static_cast<int>(option.values.size()) - 1;
        int index =
            std::min<int>(std::ranges::find(option.values, value) - option.values.begin(), last);
        if (ImGui::SliderInt("##value", &index, 0, last, "", ImGuiSliderFlags_NoInput))
            desk.set_option(option, option.values[index]);
        overlay_label(menu.value_label(option, value));
    } else {
        std::vector<std::string> labels;
        for (const std::string_view each : option.values)
            labels.push_back(menu.value_label(option, each));
        if (const auto chosen = drop_down("value", menu.value_label(option, value), labels))
            desk.set_option(option, option.values[*chosen]);
    }
}

/// With its name above it.
void labelled_control(Desk& desk, const Entry& entry, const Settings& settings) {
    const Option* option = entry.option;
    const std::string_view value = option != nullptr ? value_of(*option, settings) : "";
    const bool is_changed = option != nullptr && value != option->default_value;
    ImGui::BeginGroup();
    const float top = ImGui::GetCursorPosY();
    ImGui::AlignTextToFramePadding();
    styled_text((is_changed ? "* " : "") + desk.menu()->label(entry),
                is_changed ? color::accent : color::text);
    ImGui::SetCursorPosY(top + em(label_ems));
    ImGui::SetNextItemWidth(-FLT_MIN);
    option != nullptr ? option_control(desk, entry, value) : profile_control(desk, settings);
    ImGui::EndGroup();
    if (option != nullptr && ImGui::IsItemClicked(ImGuiMouseButton_Right))
        desk.set_option(*option, option->default_value);
}

void language_control(Desk& desk) {
    std::vector<std::string> codes;
    for (const auto& [language, file] : desk.menu()->languages()) codes.push_back(language);
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (const auto chosen = drop_down("language", desk.view.language, codes))
        desk.choose_language(codes[*chosen]);
}

}  // namespace

void SettingsPanel::draw_entries(Desk& desk, std::span<const Entry> entries, int columns) {
    if (ImGui::GetContentRegionAvail().x < em(8) * static_cast<float>(columns)) columns = 1;
    if (!ImGui::BeginTable("entries", columns, ImGuiTableFlags_SizingStretchSame)) return;
    const Settings settings = desk.settings();
    const auto has_name_above = [](const Entry& entry) {
        return entry.kind != Entry::Kind::Empty && entry.kind != Entry::Kind::Link;
    };
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const Entry& entry = entries[index];
        ImGui::TableNextColumn();
        if (entry.kind == Entry::Kind::Empty) continue;
        ImGui::PushID(static_cast<int>(index));
        if (entry.kind == Entry::Kind::Link) {
            const auto row = entries.subspan(index / columns * columns);
            if (std::ranges::any_of(row.first(std::min<std::size_t>(columns, row.size())),
                                    has_name_above))
                ImGui::SetCursorPosY(ImGui::GetCursorPosY() + em(label_ems));
            if (ImGui::Button("##link", {-FLT_MIN, 0})) screens_.emplace_back(entry.name);
            overlay_label(desk.menu()->label(entry) + "§7 »");
        } else {
            labelled_control(desk, entry, settings);
        }
        entry_tooltip(*desk.menu(), entry);
        ImGui::PopID();
    }
    ImGui::EndTable();
}

void SettingsPanel::draw_path(const PackMenu& menu) {
    // A save may have taken a screen away.
    screens_.erase(
        std::ranges::find_if_not(screens_, std::bind_front(&PackMenu::has_screen, &menu)),
        screens_.end());
    if (screens_.empty()) return;
    const std::string title = menu.label({Entry::Kind::Link, screens_.back()});
    if (ImGui::Button("« Back") || ImGui::IsMouseClicked(3)) screens_.pop_back();
    ImGui::SameLine();
    styled_text(title, color::accent);
}

void SettingsPanel::draw(Desk& desk) {
    if (desk.menu() == nullptr) return paragraph("The pack has not been read yet.", color::dim);
    const bool has_languages = desk.menu()->languages().size() > 1;
    if (std::exchange(wants_focus_, false)) {
        // Dear ImGui 1.90.1 focuses a field only in the window that has the focus.
        ImGui::SetWindowFocus();
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(has_languages ? -em(6.5F) : -FLT_MIN);
    ImGui::InputTextWithHint("##search", "Search names, labels and tooltips", &search_,
                             ImGuiInputTextFlags_AutoSelectAll);
    if (has_languages) {
        ImGui::SameLine();
        language_control(desk);
    }
    const PackMenu& menu = *desk.menu();
    const Settings settings = desk.settings();
    shows_changed_ &= !settings.empty();
    ImGui::BeginDisabled(settings.empty());
    if (toggle_button(fmt::format("{} changed###changed", settings.size()).c_str(), shows_changed_))
        shows_changed_ = !shows_changed_;
    ImGui::SameLine();
    if (ImGui::Button("Reset all")) desk.view.settings.clear();
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (ImGui::Button("Load or save...")) desk.view.panel = Panel::Save;
    ImGui::Separator();

    const bool is_list = shows_changed_ || !trim(search_).empty();
    if (!is_list) draw_path(menu);
    const std::string screen = screens_.empty() ? "" : screens_.back();
    // An ID for each screen, so that each keeps how far it is scrolled.
    ImGui::BeginChild(is_list ? "list" : ("screen " + screen).c_str());
    if (is_list) {
        // Kept while the list is open, so that an option does not vanish under the pointer.
        const std::tuple query(search_, shows_changed_, menu.shared_pack(), menu.language());
        if (searched_ != query) {
            searched_ = query;
            found_ = menu.search(search_);
            std::erase_if(found_, [&](const Entry& entry) {
                return shows_changed_ && !desk.view.settings.contains(entry.name);
            });
        }
        if (found_.empty()) text("No option matches.", color::dim);
        draw_entries(desk, found_, 1);
    } else {
        searched_ = {};
        if (menu.pack().options.all().empty()) text("The pack has no options.", color::dim);
        draw_entries(desk, menu.entries(screen), menu.columns(screen));
    }
    ImGui::EndChild();
}

}  // namespace shaderpack::preview
