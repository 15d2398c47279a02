#include <algorithm>
#include <array>
#include <map>

#include <fmt/core.h>

#include "compiler/findings/edits.h"
#include "compiler/pack/menu.h"
#include "validator/rules/pack/entries.h"
#include "validator/rules/pack/option_names.h"
#include "validator/rules/pack/rules.h"
#include "validator/rules/pack/wording.h"

namespace shaderpack {
namespace {

constexpr std::string_view label_kinds[] = {"option", "value",  "prefix",
                                            "suffix", "screen", "profile"};

/// A key of a language file: `<kind>.<name>[.<rest>]`.
struct LabelKey {
    explicit LabelKey(std::string_view key) : kind(key.substr(0, key.find('.'))) {
        name = key.substr(std::min(kind.size() + 1, key.size()));
        // The names of screens and profiles may have dots; those of options cannot.
        const bool is_of_option = kind != "screen" && kind != "profile";
        const std::size_t dot = is_of_option                 ? name.find('.')
                                : name.ends_with(".comment") ? name.rfind('.')
                                                             : std::string_view::npos;
        if (dot == std::string_view::npos) return;
        rest = name.substr(dot + 1);
        name = name.substr(0, dot);
    }

    std::string_view kind;
    std::string_view name;
    std::string_view rest;
};

std::string join_key(std::string_view kind, std::string_view name, std::string_view rest) {
    return fmt::format("{}.{}{}{}", kind, name, rest.empty() ? "" : ".", rest);
}

/// "Fog Density" for `FOG_DENSITY` and `fogDensity`.
std::string caption_for(std::string_view name) {
    const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
    std::string spaced;
    for (const char c : name) {
        if (is_upper(c) && !spaced.empty() && spaced.back() >= 'a') spaced += ' ';
        spaced += c == '_' ? ' ' : c;
    }
    std::vector<std::string> words;
    for (const std::string_view word : split_words(spaced)) {
        const bool is_acronym =
            word.size() <= 2 || to_lower(word).find_first_of("aeiouy") == std::string::npos;
        words.push_back(to_upper(word.substr(0, 1)) +
                        (is_acronym ? std::string(word.substr(1)) : to_lower(word.substr(1))));
    }
    return join(words, " ");
}

bool has_extra_part(std::string_view name, const std::string& other) {
    return name.size() > other.size() &&
           (name.starts_with(other + '_') || name.ends_with('_' + other) ||
            (name.starts_with(other) && is_digit(name[other.size()])));
}

class LanguageChecker {
public:
    LanguageChecker(const Pack& pack, const Menu& menu, std::string_view path,
                    Diagnostics& diagnostics)
        : pack_(pack),
          menu_(menu),
          file_(sources_.add(std::string(path), pack.files.read_text(path), Encoding::Utf8)),
          labels_(parse_properties(file_)),
          diagnostics_(diagnostics) {}

    /// The game falls back on this language, so only this one has to be complete and tidy. Returns
    /// the keys that it repeats.
    std::vector<std::string> check_main() {
        check_encoding();
        std::vector<std::string> repeated;
        for (const Replacement& replacement : repeats()) {
            diagnostics_.push_back(describe_replacement(replacement, sources_));
            diagnostics_.back().cause = "keys repeated in " + file_.path();
            repeated.push_back(replacement.kept->key.text());
        }
        for (const Property& label : labels_.entries) keys_.insert(label.key.text());
        for (const Property& label : labels_.entries) check_key(label);
        report_stale();
        report_missing();
        return repeated;
    }

    /// Translators copy the main file, so its faults are not reported again.
    void check_translation(std::span<const std::string> repeated_in_main) {
        check_encoding();
        std::vector<Replacement> own = repeats();
        std::erase_if(own, [&](const Replacement& each) {
            return contains(repeated_in_main, each.kept->key.text());
        });
        if (own.empty()) return;
        std::vector<std::string_view> keys;
        for (const Replacement& each : own) add_once(keys, each.kept->key.text());
        Diagnostic& diagnostic = diagnostics_.emplace_back(describe_replacement(own[0], sources_));
        diagnostic.cause = "keys repeated in translations";
        for (const Replacement& each : std::span(own).subspan(1)) {
            for (Edit& edit : describe_replacement(each, sources_).fix.edits)
                diagnostic.fix.edits.push_back(std::move(edit));
        }
        if (keys.size() > 1)
            diagnostic.message =
                Message("{} are given twice, and only the later values count", quoted_names(keys));
    }

private:
    std::vector<Replacement> repeats() const {
        std::vector<Replacement> found = find_replacements(labels_);
        std::erase_if(found, [&](const Replacement& each) {
            return !is_used(LabelKey(each.kept->key.text()));
        });
        return found;
    }

    void check_encoding() {
        report_bad_escape(labels_, sources_, diagnostics_);
        if (const auto invalid = find_invalid_utf8(file_.text())) {
            diagnostics_.push_back(
                warning(Rule::GarbledLabel, file_.place_of(file_.text().substr(*invalid, 1)),
                        "this file is not valid UTF-8, so the menu shows wrong characters",
                        "save the file as UTF-8 without a byte-order mark (BOM)"));
        }
        if (!file_.has_byte_order_mark() || labels_.entries.empty()) return;
        const LocatedText& key = labels_.entries[0].key;
        if (key.location(0) != file_.location_of(file_.lines()[0]) ||
            !is_used(LabelKey(key.text())))
            return;
        diagnostics_.push_back(warning(
            Rule::GarbledLabel, key.place(sources_),
            Message("a byte-order mark becomes part of `{}`, so the label is lost", key.text()),
            "save the file as UTF-8 without a byte-order mark (BOM)"));
        offer_without_byte_order_mark(diagnostics_.back());
    }

    /// A button shows its label even if its screen is missing.
    bool has_button(std::string_view name) const {
        return std::ranges::any_of(menu_.screens, [&](const Menu::Screen& screen) {
            return std::ranges::count(screen.words, name, linked_screen) > 0;
        });
    }

    bool has_subject(const LabelKey& key) const {
        if (key.kind == "screen")
            return !key.name.empty() && (menu_.find(key.name) != nullptr || has_button(key.name));
        if (key.kind != "profile") return pack_.options.find(key.name) != nullptr;
        return key.name == "comment" ||
               std::any_of(pack_.profiles.begin(), pack_.profiles.end(),
                           [&](const Profile& profile) { return profile.name == key.name; });
    }

    bool is_used(const LabelKey& key) const {
        if (!contains(label_kinds, key.kind) || !has_subject(key)) return false;
        if (key.kind == "value") return contains(pack_.options.find(key.name)->values, key.rest);
        return key.rest.empty() ||
               (key.rest == "comment" && key.kind != "prefix" && key.kind != "suffix");
    }

    /// The key that an unused one was probably meant to be: a close one that the file lacks.
    std::string intended_key(const LabelKey& key) const {
        const auto if_lacking = [&](const std::string& other) {
            return is_used(LabelKey(other)) && !keys_.contains(other) ? other : "";
        };
        if (!contains(label_kinds, key.kind))
            return if_lacking(
                join_key(Suggestion(key.kind).among(label_kinds).best(), key.name, key.rest));
        if (!has_subject(key))
            return if_lacking(join_key(key.kind, closest_subject(key), key.rest));
        if (std::string_view value = key.rest; key.kind == "option" && consume(value, "value."))
            return if_lacking(join_key("value", key.name, value));
        if (key.kind != "value") return if_lacking(join_key(key.kind, key.name, "comment"));
        const auto same = find_value(*pack_.options.find(key.name), key.rest);
        return same ? if_lacking(join_key(key.kind, key.name, *same)) : "";
    }

    std::string closest_subject(const LabelKey& key) const {
        Suggestion suggestion(key.name);
        if (key.kind == "screen") {
            for (const Menu::Screen& screen : menu_.screens) suggestion.consider(screen.name);
        } else if (key.kind == "profile") {
            for (const Profile& profile : pack_.profiles) suggestion.consider(profile.name);
        } else {
            for (const Option& option : pack_.options.all())
                suggestion.consider(option.name.text());
        }
        const std::string& meant = suggestion.best();
        // A name that the code has, if only in a comment, is no slip.
        if (!meant.empty() && safety_of_respelling(key.name, meant) == Safety::Unsafe &&
            key.kind != "screen" && key.kind != "profile" && !is_gone_from_code(pack_, key.name))
            return "";
        // As POM2 and POM: the label of an option that is gone, and no slip.
        return has_extra_part(key.name, meant) || has_another_start(key.name, meant) ||
                       meant.starts_with(std::string(key.name) + '_')
                   ? ""
                   : meant;
    }

    /// Labels that are wrong for one cause are one finding, which names them all. Returns that
    /// finding, or null if this is the cause's first label.
    Diagnostic* join_earlier(std::string cause, const Property& label) {
        const auto [first, is_new] = by_cause_.try_emplace(std::move(cause), diagnostics_.size());
        if (is_new) return nullptr;
        Diagnostic& diagnostic = diagnostics_[first->second];
        diagnostic.message.also_about(
            std::array{label.key.text(), std::string(LabelKey(label.key.text()).rest)});
        diagnostic.related.push_back(
            {fmt::format("`{}` has the same fault", label.key.text()), label.key.place(sources_)});
        return &diagnostic;
    }

    void check_key(const Property& label) {
        const LabelKey key(label.key.text());
        // The file has no such comment, but the line is as dead as its author meant.
        if (label.key.text().starts_with("//") || is_used(key) ||
            is_dropped_option(pack_, key.name))
            return;
        const std::string intended =
            trim(label.value.text()).empty() && key.rest.ends_with("comment") ? ""
                                                                              : intended_key(key);
        if (!intended.empty()) {
            mended_.emplace(LabelKey(intended).name);
            const bool is_taken = !keys_meant_.insert(intended).second;
            const std::string cause =
                has_subject(key) ? intended : std::string(LabelKey(intended).name);
            if (Diagnostic* earlier = join_earlier(cause, label)) {
                if (is_taken) return;
                earlier->fix.edits.push_back({label.key.place(sources_), intended});
                earlier->fix.safety =
                    std::max(earlier->fix.safety, safety_of_respelling(label.key.text(), intended));
                return;
            }
            Diagnostic& diagnostic = diagnostics_.emplace_back(
                warning(Rule::UnusedLabel, label.key.place(sources_),
                        Message("`{}` labels nothing that the menu has", label.key.text()),
                        fmt::format("did you mean `{}`?", intended)));
            // A value's label is tried only with the same number spelt another way.
            const bool is_value = key.kind == "value" && has_subject(key);
            diagnostic.offer(intended, is_value ? Safety::Safe
                                                : safety_of_respelling(label.key.text(), intended));
            if (to_lower(label.key.text()) == to_lower(intended))
                diagnostic.cause = "the letter case of labels";
            if (is_value) diagnostic.cause = fmt::format("the value labels of {}", key.name);
        } else if (key.kind == "value" && has_subject(key) && lacks_value_label(key)) {
            mended_.emplace(key.name);
            if (join_earlier("values of " + std::string(key.name), label) != nullptr) return;
            diagnostics_.push_back(note(
                Rule::UnusedLabel, label.key.place(sources_),
                Message("`{}` has no value `{}`, so this label is never shown", key.name, key.rest),
                describe_values(*pack_.options.find(key.name))));
        } else if (contains(label_kinds, key.kind)) {
            // A file may also replace any of the game's own texts, so other keys are no fault.
            if (stale_.empty()) first_stale_ = label.key.place(sources_);
            add_once(stale_, has_subject(key) ? label.key.text() : key.name);
            if (const Place place = label.key.place(sources_); continuation_of(place).empty())
                stale_lines_.push_back(remove_line(place));
        }
    }

    /// Whether the option is one whose values are all meant to have labels, and one has none.
    bool lacks_value_label(const LabelKey& key) const {
        const Option& option = *pack_.options.find(key.name);
        const std::size_t lacking = std::count_if(
            option.values.begin(), option.values.end(),
            [&](auto value) { return !keys_.contains(join_key(key.kind, key.name, value)); });
        return !option.is_boolean && lacking > 0 && lacking <= (option.values.size() + 1) / 2;
    }

    void report_stale() {
        if (stale_.empty()) return;
        Diagnostic& diagnostic = diagnostics_.emplace_back(
            warning(Rule::UnusedLabel, first_stale_,
                    Message("the menu has no use for the labels of {}", quoted_names(stale_))));
        diagnostic.severity = Severity::Note;
        // They may be kept for options that will come back.
        diagnostic.offer("remove their lines", std::move(stale_lines_), Safety::Unsafe);
    }

    void report_missing() {
        std::vector<std::string_view> missing;
        std::size_t labelled = 0;
        for (const Option& option : pack_.options.all()) {
            const std::string_view name = option.name.text();
            if (!menu_.shown.contains(name) || mended_.contains(std::string(name))) continue;
            if (keys_.contains(fmt::format("option.{}", name))) {
                ++labelled;
            } else if (contains(caption_for(name), ' ')) {
                // One word, such as FXAA or BLOOM, is its own label.
                missing.push_back(name);
            }
        }
        // A pack that labels few of its options is content to show their names.
        if (missing.empty() || labelled < 3 * missing.size()) return;
        diagnostics_.push_back(
            warning(Rule::MissingLabel, {file_.path()},
                    Message("the menu shows the bare name of {}", quoted_names(missing)),
                    fmt::format("add a line such as `option.{} = ...`", missing[0])));
        const Place last = file_.place_of(file_.lines().back());
        if (!continuation_of(last).empty()) return;
        const bool is_spaced = has_text(labels_.entries[0].key.place(sources_).line_text, " = ");
        std::string lines;
        for (const std::string_view name : missing)
            lines +=
                fmt::format("\noption.{}{}{}", name, is_spaced ? " = " : "=", caption_for(name));
        diagnostics_.back().offer("add labels made from the names",
                                  {insert_after(last, std::move(lines))}, Safety::Safe);
    }

    const Pack& pack_;
    const Menu& menu_;
    SourceMap sources_;
    const SourceFile& file_;
    const Properties labels_;
    Diagnostics& diagnostics_;
    tsl::robin_set<std::string_view> keys_;
    tsl::robin_set<std::string> mended_;  ///< Names that a finding already says how to label.
    tsl::robin_set<std::string> keys_meant_;
    std::map<std::string, std::size_t> by_cause_;  ///< The position of each one's finding.
    std::vector<std::string_view> stale_;
    Place first_stale_;
    std::vector<Edit> stale_lines_;
};

}  // namespace

void check_labels(const Pack& pack, Diagnostics& diagnostics) {
    const Menu menu(pack);
    std::vector<std::string> repeated_in_main;
    std::vector<std::string_view> translations;
    for (const std::string_view path : pack.files.below("shaders/lang")) {
        const std::string name = to_lower(path.substr(std::string_view("shaders/lang/").size()));
        if (name == "en_us.lang") {
            repeated_in_main = LanguageChecker(pack, menu, path, diagnostics).check_main();
        } else if (name.ends_with(".lang") && !contains(name, '/') && !name.starts_with('.')) {
            translations.push_back(path);
        }
    }
    for (const std::string_view path : translations)
        LanguageChecker(pack, menu, path, diagnostics).check_translation(repeated_in_main);
}

}  // namespace shaderpack
