#pragma once

#include "compiler/pack/menu.h"

namespace shaderpack::preview {

/// A stretch of a label between two of the game's `§` codes.
struct TextRun {
    std::string text;
    std::optional<std::uint32_t> color;  ///< As 0xRRGGBB.

    bool operator==(const TextRun&) const = default;
};

/// Printable, and without the codes.
std::vector<TextRun> text_runs(std::string_view label);
std::string plain_text(std::string_view label);

/// The options that the pack's `sliders` entry lists.
std::vector<std::string_view> slider_names(const Pack& pack);

/// A pack's settings screens as the game shows them, in one language.
class PackMenu {
public:
    struct Entry {
        enum class Kind : std::uint8_t { Empty, Profile, Link, Choice, Slider };

        Kind kind = Kind::Empty;
        std::string_view name;  ///< Of the screen or option.
        const Option* option = nullptr;
    };

    /// What `language` lacks is in English, as in the game. Throws `Failure`.
    PackMenu(std::shared_ptr<const Pack> pack, std::string language);

    const Pack& pack() const { return *pack_; }
    const std::shared_ptr<const Pack>& shared_pack() const { return pack_; }
    const std::string& language() const { return language_; }
    /// The pack's files, by codes such as "pt_br".
    const std::map<std::string, std::string_view>& languages() const { return languages_; }

    /// The main screen's name is empty.
    bool has_screen(std::string_view screen) const { return menu_.find(screen) != nullptr; }
    std::vector<Entry> entries(std::string_view screen) const;
    int columns(std::string_view screen) const;
    /// The options, on any screen or none, with every word in their name, label or tooltip.
    std::vector<Entry> search(std::string_view words) const;

    /// These keep their `§` codes.
    std::string label(const Entry& entry) const;
    std::string value_label(const Option& option, std::string_view value) const;
    std::string profile_label(std::string_view profile) const;
    /// A line for each sentence, as the game has it.
    std::vector<std::string> tooltip(const Entry& entry) const;

    /// Every label and tooltip, so that a font can be found for them.
    std::string all_text() const;

private:
    Entry entry_for(std::string_view word) const;
    std::string_view raw(const std::string& key) const;
    std::string translated(const std::string& key, std::string_view otherwise = {}) const;

    std::shared_ptr<const Pack> pack_;
    std::string language_;
    Menu menu_;
    std::vector<std::string_view> sliders_;
    std::map<std::string, std::string_view> languages_;
    std::map<std::string, std::string> texts_;
};

}  // namespace shaderpack::preview
