#include "preview/state/pack_menu.h"

#include <fmt/core.h>

#include "compiler/source/text.h"

namespace shaderpack::preview {

using Entry = PackMenu::Entry;

std::vector<TextRun> text_runs(std::string_view label) {
    constexpr std::string_view mark = "§";
    constexpr std::string_view codes = "0123456789abcdef";
    // The game's, with the darkest lifted so that they can be read on a dark panel.
    constexpr std::uint32_t colors[] = {0x777777, 0x6666DD, 0x00AA00, 0x00AAAA, 0xDD4444, 0xCC55CC,
                                        0xFFAA00, 0xAAAAAA, 0x888888, 0x8888FF, 0x55FF55, 0x55FFFF,
                                        0xFF5555, 0xFF55FF, 0xFFFF55, 0xFFFFFF};
    std::vector<TextRun> runs;
    std::optional<std::uint32_t> color;
    while (!label.empty()) {
        const std::string_view text = label.substr(0, label.find(mark));
        if (!text.empty()) runs.push_back({printable(text), color});
        label.remove_prefix(text.size());
        if (!consume(label, mark) || label.empty()) continue;
        const std::string code = to_lower(label.substr(0, 1));
        if (has_text(codes, code)) color = colors[codes.find(code)];
        if (code == "r") color.reset();
        if (is_word_character(code[0])) label.remove_prefix(1);
    }
    return runs;
}

std::string plain_text(std::string_view label) {
    std::string text;
    for (const TextRun& run : text_runs(label)) text += run.text;
    return text;
}

std::vector<std::string_view> slider_names(const Pack& pack) {
    const Property* entry = pack.raw_properties.find("sliders");
    return entry != nullptr ? list_words(*entry) : std::vector<std::string_view>();
}

PackMenu::PackMenu(std::shared_ptr<const Pack> pack, std::string language)
    : pack_(std::move(pack)),
      language_(std::move(language)),
      menu_(*pack_),
      sliders_(slider_names(*pack_)) {
    for (const std::string_view path : pack_->files.below("shaders/lang")) {
        const std::filesystem::path name = to_lower(path);
        if (name.extension() == ".lang" && name.parent_path() == "shaders/lang")
            languages_[name.stem().string()] = path;
    }
    for (const std::string& code : {std::string("en_us"), language_}) {
        if (!languages_.contains(code)) continue;
        const SourceFile file(code, pack_->files.read_text(languages_[code]), Encoding::Utf8);
        for (const Property& label : parse_properties(file).entries)
            texts_[label.key.text()] = label.value.text();
    }
}

Entry PackMenu::entry_for(std::string_view word) const {
    using enum Entry::Kind;
    if (word == "<profile>") return {Profile};
    if (!linked_screen(word).empty()) return {Link, linked_screen(word)};
    const Option* option = pack_->options.find(word);
    if (option == nullptr) return {};
    return {!option->is_boolean && contains(sliders_, word) ? Slider : Choice, word, option};
}

std::vector<Entry> PackMenu::entries(std::string_view screen) const {
    const Menu::Screen* found = menu_.find(screen);
    std::vector<Entry> entries;
    for (const std::string_view word :
         found != nullptr ? found->words : std::vector<std::string_view>{"*"}) {
        if (word == "<profile>" && pack_->profiles.empty()) continue;
        if (word != "*") {
            entries.push_back(entry_for(word));
            continue;
        }
        for (const Option& option : pack_->options.all()) {
            if (!menu_.names(option.name.text())) entries.push_back(entry_for(option.name.text()));
        }
    }
    return entries;
}

int PackMenu::columns(std::string_view screen) const {
    const Property* entry = pack_->raw_properties.find(
        screen.empty() ? "screen.columns" : fmt::format("screen.{}.columns", screen));
    const auto given = entry != nullptr ? parse_integer(trim(entry->value.text())) : std::nullopt;
    return static_cast<int>(
        std::clamp<std::int64_t>(given.value_or(entries(screen).size() > 18 ? 3 : 2), 1, 16));
}

std::vector<Entry> PackMenu::search(std::string_view words) const {
    const std::string wanted = to_lower(words);
    const auto matches = [&](const std::string& text) {
        const std::string folded = to_lower(plain_text(text));
        return std::ranges::all_of(split_words(wanted),
                                   [&](std::string_view word) { return has_text(folded, word); });
    };
    std::vector<Entry> by_name;
    std::vector<Entry> by_tooltip;
    for (const Option& option : pack_->options.all()) {
        const Entry entry = entry_for(option.name.text());
        const std::string names = fmt::format("{} {} ", entry.name, label(entry));
        if (matches(names)) {
            by_name.insert(to_lower(entry.name) == trim(wanted) ? by_name.begin() : by_name.end(),
                           entry);
        } else if (matches(names + join(tooltip(entry), " "))) {
            by_tooltip.push_back(entry);
        }
    }
    by_name.insert(by_name.end(), by_tooltip.begin(), by_tooltip.end());
    return by_name;
}

std::string_view PackMenu::raw(const std::string& key) const {
    const auto found = texts_.find(key);
    return found != texts_.end() ? found->second : std::string_view();
}

std::string PackMenu::translated(const std::string& key, std::string_view otherwise) const {
    std::string text(texts_.contains(key) ? raw(key) : otherwise);
    // The game takes a translation for a format.
    for (std::size_t at = 0; (at = text.find("%%", at)) != std::string::npos;) text.erase(at++, 1);
    return text;
}

std::string PackMenu::label(const Entry& entry) const {
    if (entry.kind == Entry::Kind::Profile) return "Profile";
    return translated(
        fmt::format("{}.{}", entry.option != nullptr ? "option" : "screen", entry.name),
        entry.name);
}

std::string PackMenu::value_label(const Option& option, std::string_view value) const {
    const std::string name(option.name.text());
    return fmt::format("{}{}{}", raw("prefix." + name),
                       translated(fmt::format("value.{}.{}", name, value), value),
                       raw("suffix." + name));
}

std::string PackMenu::profile_label(std::string_view profile) const {
    return translated(fmt::format("profile.{}", profile), profile);
}

std::vector<std::string> PackMenu::tooltip(const Entry& entry) const {
    const std::string text =
        translated(entry.kind == Entry::Kind::Profile
                       ? "profile.comment"
                       : fmt::format("{}.{}.comment", entry.option != nullptr ? "option" : "screen",
                                     entry.name));
    std::vector<std::string> lines;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end =
            std::min({text.find(". ", start), text.find('\n', start), text.size()});
        lines.emplace_back(trim(std::string_view(text).substr(start, end + 1 - start)));
        start = end + 1;
    }
    return lines;
}

std::string PackMenu::all_text() const {
    std::string text;
    for (const auto& [key, value] : texts_) text += value;
    return plain_text(text);
}

}  // namespace shaderpack::preview
