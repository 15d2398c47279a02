#pragma once

#include <string_view>
#include <vector>

#include <tsl/robin_set.h>

#include "compiler/pack/pack.h"

namespace shaderpack {

/// The words of a `screen`, `sliders` or `profile` entry. Iris cuts them at spaces, but not at
/// tabs.
std::vector<std::string_view> list_words(const Property& entry);

/// `sky` for `[sky]`; empty for any other word.
std::string_view linked_screen(std::string_view word);

/// A pack's settings screens. The views point into its raw properties.
struct Menu {
    struct Screen {
        std::string_view name;  ///< Empty for the main one.
        const Property* entry;
        std::vector<std::string_view> words;
        bool is_reachable = false;
    };

    explicit Menu(const Pack& pack);

    /// Null if there is no such screen.
    const Screen* find(std::string_view name) const;

    /// Whether any screen has this word.
    bool names(std::string_view word) const { return named_.contains(word); }

    /// Whether a player can get to an option.
    bool offers(std::string_view option) const {
        return shown.contains(option) || (shows_the_rest_ && !names(option));
    }

    std::vector<Screen> screens;
    /// The words of the screens that a player can reach.
    tsl::robin_set<std::string_view> shown;

private:
    /// It has a `*`, or no main screen, so options that no screen names appear too.
    bool shows_the_rest_ = true;
    tsl::robin_set<std::string_view> named_;  ///< On any screen.

    void reach_from(Screen& main);
};

}  // namespace shaderpack
