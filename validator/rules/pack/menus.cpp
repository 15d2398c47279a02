#include <fmt/core.h>

#include "compiler/findings/edits.h"
#include "compiler/pack/menu.h"
#include "validator/rules/pack/entries.h"
#include "validator/rules/pack/option_names.h"
#include "validator/rules/pack/rules.h"
#include "validator/rules/pack/wording.h"

namespace shaderpack {
namespace {

class MenuChecker {
public:
    MenuChecker(const Pack& pack, Diagnostics& diagnostics)
        : pack_(pack), menu_(pack), diagnostics_(diagnostics) {}

    void check() {
        for (const Menu::Screen& screen : menu_.screens) {
            if (screen.is_reachable) check_words(screen);
        }
        check_reachable();
        for (const Property& entry : pack_.raw_properties.entries) {
            if (entry.key.text() == "sliders") check_sliders(entry);
            if (is_raw_key(entry.key.text()) && entry.key.text().ends_with(".columns"))
                check_columns(entry);
        }
    }

private:
    bool is_known(std::string_view word) const {
        return pack_.options.find(word) != nullptr || is_dropped_option(pack_, word) ||
               is_unseen_option(diagnostics_, word);
    }

    void check_words(const Menu::Screen& screen) {
        const LocatedText& list = screen.entry->value;
        for (const std::string_view word : screen.words) {
            if (word == "*" || contains(placeholders, word) || is_known(word)) continue;
            if (is_raw_key(word.substr(0, word.find('=')))) return report_swallowed(screen, word);
            if (!linked_screen(word).empty()) {
                check_link(list, linked_screen(word));
            } else if (!contains(names_for_gaps, word) && unknown_.insert(word).second) {
                Diagnostic gap = describe_unknown_option(pack_, list, word, "the menu shows a gap");
                diagnostics_.push_back(with_suggestion(gap, Suggestion(word).among(placeholders)));
                offer_to_drop(diagnostics_.back(), pack_, word, edits_to_hide(pack_, word));
            }
        }
    }

    void report_swallowed(const Menu::Screen& screen, std::string_view word) {
        diagnostics_.push_back(
            warning(Rule::BrokenContinuation, screen.entry->value.place_of(word, pack_.sources),
                    Message("`{}` is read as part of `{}`, not as an entry",
                            word.substr(0, word.find('=')), screen.entry->key.text()),
                    "remove the `\\` from the end of the line above"));
        Diagnostic& diagnostic = diagnostics_.back();
        if (!trim(text_before(diagnostic.place)).empty()) {
            diagnostic.help = "take it out, or start a new line with it";
            diagnostic.cause = "keys inside a list";
            return;
        }
        const LocatedText& list = screen.entry->value;
        offer_to_end_entry(diagnostic, list.location(word.data() - list.text().data()),
                           pack_.sources);
    }

    void check_link(const LocatedText& list, std::string_view name) {
        if (menu_.find(name) != nullptr) return;
        Suggestion suggestion(name);
        for (const Menu::Screen& screen : menu_.screens) {
            if (!screen.is_reachable) suggestion.consider(screen.name);
        }
        if (!suggestion.best().empty()) suggested_.push_back(suggestion.best());
        diagnostics_.push_back(with_suggestion(
            warning(Rule::UnknownScreen, list.place_of(name, pack_.sources),
                    Message("there is no `screen.{}`, so this button opens an empty screen", name)),
            suggestion));
        if (!suggestion.best().empty()) return;
        diagnostics_.back().cause = "buttons with no screen";
        // Packs show a title or a notice as the label of such a button.
        const SourceFile labels("", english_labels(pack_), Encoding::Utf8);
        if (parse_properties(labels).find(fmt::format("screen.{}", name)) != nullptr) {
            diagnostics_.back().severity = Severity::Note;
            return;
        }
        diagnostics_.back().offer("take the button out",
                                  edits_to_hide(pack_, fmt::format("[{}]", name)), Safety::Unsafe);
    }

    /// Only the top of a lost tree of screens is reported, and only if options are lost with it.
    void check_reachable() {
        tsl::robin_set<std::string_view> linked;
        for (const Menu::Screen& screen : menu_.screens) {
            for (const std::string_view word : screen.words) linked.insert(linked_screen(word));
        }
        for (const Menu::Screen& screen : menu_.screens) {
            if (screen.is_reachable || linked.contains(screen.name) ||
                contains(suggested_, screen.name))
                continue;
            const bool hides_something =
                std::any_of(screen.words.begin(), screen.words.end(), [&](auto word) {
                    return !menu_.shown.contains(word) &&
                           (is_known(word) || !linked_screen(word).empty());
                });
            if (!hides_something) continue;
            diagnostics_.push_back(warning(
                Rule::UnreachableScreen, screen.entry->key.place(pack_.sources),
                Message("no button leads to `screen.{}`, so players cannot change its options",
                        screen.name),
                fmt::format("add `[{}]` to `screen` or to another screen", screen.name)));
            diagnostics_.back().cause = "screens that have no button";
            const Menu::Screen* main = menu_.find("");
            if (main == nullptr || main->words.empty()) continue;
            const Place last = main->entry->value.place_of(main->words.back(), pack_.sources);
            diagnostics_.back().offer("add a button to the main screen",
                                      {insert_after(last, fmt::format(" [{}]", screen.name))},
                                      Safety::Unsafe);
        }
    }

    /// A name that is merely left over costs players nothing, so one note lists those.
    void check_sliders(const Property& entry) {
        const std::vector<std::string_view> words = list_words(entry);
        std::vector<std::string_view> stale;
        for (const std::string_view word : words) {
            if (contains(placeholders, word) || !linked_screen(word).empty()) continue;
            if (is_known(word) || !unknown_.insert(word).second) continue;
            const Diagnostic slip =
                describe_unknown_option(pack_, entry.value, word, "it gets no slider");
            const bool is_slip = slip.fix && !contains(word, '\t')
                                     ? !contains(words, slip.fix.edits[0].text)
                                     : !why_word_is_cut_wrongly(word).empty();
            if (!is_slip) {
                stale.push_back(word);
            } else {
                diagnostics_.push_back(slip);
            }
        }
        if (stale.empty()) return;
        diagnostics_.push_back(
            {Severity::Note, Rule::UnknownOption,
             Message("`sliders` names {}, which the pack has no option for", quoted_names(stale)),
             entry.value.place_of(stale[0], pack_.sources)});
        std::vector<Edit> edits;
        for (const std::string_view word : words) {
            if (!contains(stale, word)) continue;
            for (Edit& edit : replace_word(entry.value.place_of(word, pack_.sources), word, ""))
                edits.push_back(std::move(edit));
        }
        diagnostics_.back().offer("take the names out", std::move(edits), Safety::Safe);
    }

    void check_columns(const Property& entry) {
        const std::string_view key = entry.key.text();
        const std::string_view owner = key.substr(0, key.rfind('.'));
        if (parse_integer(entry.value.text()).value_or(0) < 1) {
            diagnostics_.push_back(warning(
                Rule::IgnoredProperty, entry.value.place(pack_.sources),
                Message("`{}` must be a positive whole number, not `{}`", key, entry.value.text()),
                trim(entry.value.text()) == entry.value.text() ? "" : "remove the space after it"));
            Diagnostic& diagnostic = diagnostics_.back();
            const std::string_view value = entry.value.text();
            if (const std::string_view number = value.substr(0, value.find_last_not_of(" \t;") + 1);
                parse_integer(number).value_or(0) > 0) {
                diagnostic.cause = "text after a number of columns";
                diagnostic.offer("leave only the number",
                                 replace_word(diagnostic.place, value, number), Safety::Safe);
            }
        } else if (owner != "screen" && pack_.raw_properties.find(owner) == nullptr) {
            const std::string_view name = owner.substr(owner.find('.') + 1);
            Suggestion suggestion(name);
            for (const Menu::Screen& screen : menu_.screens) suggestion.consider(screen.name);
            if (suggestion.best().empty() ||
                pack_.raw_properties.find(fmt::format("screen.{}.columns", suggestion.best())))
                return;
            diagnostics_.push_back(with_suggestion(
                warning(Rule::UnknownScreen, entry.key.place_of(name, pack_.sources),
                        Message("there is no `{}`, so `{}` does nothing", owner, key)),
                suggestion));
        }
    }

    static constexpr std::string_view placeholders[] = {"<empty>", "<profile>"};
    /// Any unknown word leaves a gap, and these are meant to.
    static constexpr std::string_view names_for_gaps[] = {"empty", "gap", "blank", "space"};

    const Pack& pack_;
    const Menu menu_;
    Diagnostics& diagnostics_;
    tsl::robin_set<std::string_view> unknown_;
    std::vector<std::string> suggested_;  ///< Screens that a misspelt link was meant for.
};

}  // namespace

void check_menus(const Pack& pack, Diagnostics& diagnostics) {
    MenuChecker(pack, diagnostics).check();
}

}  // namespace shaderpack
