#pragma once

#include "preview/panels/widgets.h"
#include "preview/state/desk.h"

/// Each panel draws into the current window. One that is a class keeps what is being typed in it.
namespace shaderpack::preview {

void scene_panel(Desk& desk);
void passes_panel(Desk& desk);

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
