#pragma once

#include "preview/panels/widgets.h"
#include "preview/state/desk.h"

/// Each panel draws into the current window. One that is a class keeps what is being typed in it.
namespace shaderpack::preview {

void time_slider(Desk& desk);
void scene_panel(Desk& desk);
void buffers_panel(Desk& desk);
void passes_panel(Desk& desk);

/// The channels and range of the values on show, and the one under the pointer.
void value_fields(BufferView& view, const Inspected& inspected, const std::optional<vec2>& pointed);

class PixelPanel {
public:
    void draw(Desk& desk);

private:
    void draw_history(Desk& desk);
    void draw_watch(Desk& desk);
    void draw_files(Desk& desk, const IncludeGraph& graph);
    void draw_source(Desk& desk, const GraphFile& file);

    bool shows_watch_ = false;
    std::string file_;  ///< The path of the one shown, or else words to look for.
    std::string expressions_;
};

class SettingsPanel {
public:
    void draw(Desk& desk);
    void start_search() { wants_focus_ = true; }

private:
    void draw_entries(Desk& desk, std::span<const PackMenu::Entry> entries, int columns);
    void draw_path(const PackMenu& menu);

    std::vector<std::string> screens_;  ///< Those that lead from the main one to the one shown.
    std::string search_;
    bool shows_changed_ = false;
    bool wants_focus_ = false;
    /// What the search found, and for which words, filter, pack and language.
    std::vector<PackMenu::Entry> found_;
    std::tuple<std::string, bool, std::shared_ptr<const Pack>, std::string> searched_;
};

class ComparePanel {
public:
    void draw(Desk& desk);

private:
    std::string path_;
};

class SavePanel {
public:
    void draw(Desk& desk);

private:
    std::optional<std::string> settings_file_;
};

/// Errors, and with `shows_warnings` the warnings too, at the top of `picture`.
void fault_overlay(Desk& desk, const Box& picture, bool shows_warnings);

}  // namespace shaderpack::preview
