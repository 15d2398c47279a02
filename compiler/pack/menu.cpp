#include "compiler/pack/menu.h"

#include <algorithm>

#include "compiler/source/text.h"

namespace shaderpack {

std::vector<std::string_view> list_words(const Property& entry) {
    std::vector<std::string_view> words = split(entry.value.text(), ' ');
    std::erase_if(words, [](std::string_view word) { return trim(word).empty(); });
    return words;
}

std::string_view linked_screen(std::string_view word) {
    return word.starts_with('[') && word.ends_with(']') ? word.substr(1, word.size() - 2) : "";
}

Menu::Menu(const Pack& pack) {
    for (const Property& entry : pack.raw_properties.entries) {
        std::string_view name = entry.key.text();
        if (name == "screen") {
            screens.push_back({"", &entry, list_words(entry)});
        } else if (!name.ends_with(".columns") && consume(name, "screen.") && !name.empty()) {
            screens.push_back({name, &entry, list_words(entry)});
        }
    }
    for (const Screen& screen : screens) named_.insert(screen.words.begin(), screen.words.end());
    if (const Screen* main = find("")) {
        reach_from(screens[main - screens.data()]);
        shows_the_rest_ = shown.contains("*");
    }
}

const Menu::Screen* Menu::find(std::string_view name) const {
    const auto found = std::find_if(screens.begin(), screens.end(),
                                    [&](const Screen& screen) { return screen.name == name; });
    return found == screens.end() ? nullptr : &*found;
}

void Menu::reach_from(Screen& main) {
    for (std::vector<Screen*> pending = {&main}; !pending.empty();) {
        Screen& screen = *pending.back();
        pending.pop_back();
        screen.is_reachable = true;
        for (const std::string_view word : screen.words) {
            if (!shown.insert(word).second || linked_screen(word).empty()) continue;
            if (const Screen* linked = find(linked_screen(word)))
                pending.push_back(&screens[linked - screens.data()]);
        }
    }
}

}  // namespace shaderpack
