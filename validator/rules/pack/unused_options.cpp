#include <fmt/core.h>

#include "compiler/pack/menu.h"
#include "compiler/source/text.h"
#include "validator/rules/pack/option_names.h"
#include "validator/rules/pack/rules.h"

namespace shaderpack {

namespace {

/// Tells the options that are there to show text, such as a title or an address.
class LabelTest {
public:
    explicit LabelTest(const Pack& pack) : pack_(pack) {}

    bool is_label(const Option& option) {
        static const auto words = split_words(
            "about info credit credits author authors version patrons patreon patreons thanks");
        std::string name = to_lower(option.name.text());
        std::erase_if(name, is_digit);
        if (std::ranges::any_of(split(name, '_'),
                                [](auto word) { return contains(words, word); }) ||
            name.ends_with("info"))
            return true;
        // It has no caption, or two of its values read the same.
        const auto caption = letters_of(fmt::format("option.{}", option.name.text()));
        std::vector<std::string> shown;
        for (const std::string_view value : option.values) {
            const auto text = letters_of(fmt::format("value.{}.{}", option.name.text(), value));
            if (text && contains(shown, *text)) return true;
            if (text) shown.push_back(*text);
        }
        return caption && caption->empty();
    }

private:
    /// The letters and digits of an English label, without its colour codes.
    std::optional<std::string> letters_of(const std::string& key) {
        if (!file_)
            labels_ = parse_properties(file_.emplace("", english_labels(pack_), Encoding::Utf8));
        const Property* label = labels_.find(key);
        if (label == nullptr) return {};
        constexpr std::string_view code = "\u00a7";
        std::string text = label->value.text();
        for (auto at = text.find(code); at != std::string::npos; at = text.find(code, at))
            text.erase(at, code.size() + 1);
        std::erase_if(text, [](char c) {
            return static_cast<unsigned char>(c) < 0x80 && !is_word_character(c);
        });
        return text;
    }

    const Pack& pack_;
    std::optional<SourceFile> file_;
    Properties labels_;
};

/// The Physics Mod looks for macros of its own in a pack's text.
bool is_read_by_mod(std::string_view name) {
    return name.starts_with("PHYSICS_");
}

/// An author who searches for the name would otherwise take the finding for false.
bool has_dead_use(const Pack& pack, const Option& option) {
    return std::ranges::any_of(pack.graph.files(), [&](const GraphFile& file) {
        return file.lexed && std::ranges::any_of(file.lexed->steps, [&](const Step& step) {
                   return step.kind == Step::Kind::Text &&
                          std::ranges::count(file.lexed->tokens_of(step), option.name,
                                             &Token::symbol) > 0;
               });
    });
}

}  // namespace

void check_unused_options(const Pack& pack, Diagnostics& diagnostics) {
    // A missing file may be what reads them.
    if (std::ranges::any_of(pack.graph.files(), &GraphFile::incomplete)) return;
    const ReadNames& read = pack.read_names();
    LabelTest labels(pack);
    const auto is_misspelt = [&](std::string_view name) {
        return std::ranges::any_of(diagnostics, [&](const Diagnostic& each) {
            return each.rule == Rule::UnknownMacro && each.fix && each.fix.edits[0].text == name;
        });
    };
    // Options such as FOG_R, FOG_G and FOG_B were left behind together.
    std::map<std::string_view, std::vector<const Option*>> families;
    for (const Option* option : adjustable_options(pack)) {
        const std::string_view name = option->name.text();
        // That is no name in GLSL, and its `#define` is reported.
        if (is_digit(name[0])) continue;
        if (!read.in_code(option->name) && !read.in_properties(name) && !is_misspelt(name) &&
            !labels.is_label(*option) && !is_read_by_mod(name))
            families[name.substr(0, name.find('_'))].push_back(option);
    }
    for (const auto& [first_word, options] : families) {
        const bool is_one = options.size() == 1;
        diagnostics.push_back(about_options(
            pack, options,
            warning(Rule::UnusedOption, {},
                    Message("the menu offers {}, but nothing reads {}", quoted_options(options),
                            is_one ? "it" : "them"),
                    fmt::format("players see no change; use {0}, or take {0} out of the menu",
                                is_one ? "it" : "them"))));
        if (has_dead_use(pack, *options[0])) {
            diagnostics.back().help.insert(0, "nothing calls the code that uses it, so ");
        } else if (options[0]->is_boolean) {
            diagnostics.back().help.insert(0, "its `#ifdef` changes no code that runs, so ");
        }
        diagnostics.back().cause = "the unused options of " + diagnostics.back().place.file;
        std::vector<Edit> edits;
        for (const Option* option : options) {
            for (Edit& edit : edits_to_hide(pack, option->name.text()))
                edits.push_back(std::move(edit));
        }
        // The code that should read it may be what is missing.
        diagnostics.back().offer("take it out of the menu", std::move(edits), Safety::Unsafe);
    }
}

}  // namespace shaderpack
