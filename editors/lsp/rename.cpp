#include "editors/lsp/rename.h"

#include <algorithm>

#include "compiler/findings/edits.h"
#include "compiler/pack/menu.h"
#include "compiler/pack/option_line.h"
#include "compiler/pack/presets.h"
#include "compiler/source/text.h"
#include "compiler/syntax/built_ins.h"
#include "compiler/syntax/written_code.h"
#include "editors/lsp/loader_words.h"

namespace shaderpack::lsp {
namespace {

bool is_loaders_name(const Pack& pack, std::string_view name) {
    constexpr std::string_view prefixes[] = {"gl_",       "GL_", "iris_",  "MC_",  "IRIS_",
                                             "DH_BLOCK_", "dh_", "clrwl_", "voxy_"};
    const Symbol symbol = Symbol::intern(name);
    const bool is_old_lookup = is_built_in_function(Symbol::intern(core_lookup_name(name))) ||
                               (name.starts_with("shadow") && core_lookup_name(name) != name);
    return symbol.kind() != SymbolKind::Identifier || name == "main" || name == "ftransform" ||
           is_built_in_function(symbol) || is_old_lookup ||
           std::ranges::any_of(prefixes,
                               [&](std::string_view prefix) { return name.starts_with(prefix); }) ||
           std::ranges::any_of(mod_table, [&](const ModInfo& mod) { return name == mod.macro; }) ||
           std::ranges::any_of(loader_words(pack), [&](const LoaderWord& word) {
               return word.kind != LoaderWord::Kind::PropertyKey && word.name == name;
           });
}

bool could_be_swizzle(std::string_view name) {
    return name == "length" ||
           (name.size() <= 4 &&
            std::ranges::any_of(std::array{"xyzw", "rgba", "stpq"}, [&](const char* letters) {
                return name.find_first_not_of(letters) == std::string_view::npos;
            }));
}

/// Whether a word of a properties file stands for a uniform, a sampler or an image. `entry` is the
/// line that its entry starts on.
bool names_uniform(std::string_view entry, std::string_view before, std::string_view after) {
    entry = trim(entry);
    before = trim(before);
    const bool is_in_key = before.data() == entry.data() && !contains(before, '=');
    if (entry.starts_with("uniform.") || entry.starts_with("variable."))
        return is_in_key ? std::ranges::count(before, '.') == 2
                         : !before.ends_with('.') && !after.starts_with('(');
    if (entry.starts_with("image.")) return before == "image." || before.ends_with('=');
    if (entry.starts_with("texture.")) return is_in_key && std::ranges::count(before, '.') == 2;
    return before == "customTexture.";
}

}  // namespace

Namesakes::Namesakes(Analysis& analysis, const Cursor& cursor, bool only_here)
    : analysis_(analysis), name_(cursor.word) {
    if (name_.empty() || is_digit(name_[0])) return;
    const Pack& pack = analysis.pack;
    if (cursor.kind != FileKind::Glsl) subject_ = subject_after(cursor.before(), cursor.kind);
    if (subject_ == Subject::Name && (cursor.file != nullptr || cursor.kind != FileKind::Glsl)) {
        std::vector<NameGroup> groups = group_name(pack, analysis.stages, Symbol::intern(name_));
        const auto own = std::ranges::find_if(groups, [&](const NameGroup& group) {
            return cursor.file != nullptr ? contains(group.places, cursor.location_of(cursor.word))
                                          : group.is_macro || group.is_uniform;
        });
        if (own != groups.end()) group_ = *own;
        if (group_.is_macro || own == groups.end()) option_ = pack.options.find(name_);
        if (cursor.file != nullptr && own == groups.end()) return;
        // A properties file sees an option, or a macro's name among values, in the whole pack.
        for (const NameGroup& other : group_.is_macro ? groups : std::vector<NameGroup>()) {
            if (&other == &*own || other.places == group_.places ||
                (!other.is_macro && other.is_declared))
                continue;
            group_.places.insert(group_.places.end(), other.places.begin(), other.places.end());
            group_.files.insert(other.files.begin(), other.files.end());
            group_.is_uniform |= other.is_uniform;
        }
    }
    for (const Location place : group_.places) {
        if (!only_here || &pack.sources.file_at(place) ==
                              (cursor.file != nullptr ? cursor.file->source : nullptr))
            spans.push_back(analysis.texts.span_of(place, name_.size()));
    }
    if (group_.is_macro) add_value_lists();
    add_mentions(only_here ? cursor.path() : "");
    if (only_here)
        std::erase_if(spans, [&](const Span& span) { return span.file != cursor.path(); });
    std::ranges::sort(spans);
    spans.erase(std::unique(spans.begin(), spans.end()), spans.end());
}

/// As in `#define SKY FANCY // [PLAIN FANCY]`, where the list is a comment to GLSL.
void Namesakes::add_value_lists() {
    const Pack& pack = analysis_.pack;
    for (const Option& option : pack.options.all()) {
        for (const Location declaration : contains(option.values, name_)
                                              ? std::span(option.declarations)
                                              : std::span<const Location>()) {
            const Place place = pack.sources.place(declaration, 0);
            const auto line = read_option_line(place.line_text);
            for (const std::string_view word : find_whole_word(line ? line->list : "", name_))
                spans.push_back(*analysis_.texts.span_of(on_line_of(place, word)));
        }
    }
}

void Namesakes::add_mentions(const std::string& only_path) {
    const Pack& pack = analysis_.pack;
    const bool is_value =
        group_.is_macro && std::ranges::any_of(pack.options.all(), [&](const Option& option) {
            return contains(option.values, name_);
        });
    const bool may_be_uniform = group_.is_uniform || group_.places.empty();
    const auto is_mention = [&](const std::string& path, std::string_view entry,
                                std::string_view before, std::string_view after) {
        const FileKind kind = kind_of_file(pack, path);
        const std::string_view start = trim(before);
        if (path.ends_with(".json")) return group_.is_uniform || group_.is_macro;
        if (path == project_file) {
            return subject_ == Subject::Profile
                       ? start == "[budgets."
                       : subject_ == Subject::Name && start.starts_with("compiled_") &&
                             (group_.is_global || option_ != nullptr);
        }
        if (subject_ != Subject::Name) return subject_after(before, kind) == subject_;
        if (is_value && kind == FileKind::Language && start.starts_with("value.") &&
            !contains(start, '=') && std::ranges::count(start, '.') == 2)
            return true;
        if (is_value && kind == FileKind::Toml && before.ends_with('"') &&
            !start.starts_with("inherits"))
            return true;
        if (kind == FileKind::Toml && start == "options.") return option_ != nullptr;
        if (kind == FileKind::Properties && start.starts_with("#define"))
            return option_ != nullptr || is_value;
        if (subject_after(before, kind) != Subject::Name) return false;
        if (option_ != nullptr || is_value)
            return kind == FileKind::Properties || option_ != nullptr;
        return may_be_uniform && path == "shaders/shaders.properties" &&
               names_uniform(entry, before, after);
    };
    if (subject_ == Subject::Nothing || (subject_ == Subject::Name && !group_.is_macro &&
                                         !group_.is_global && !group_.places.empty()))
        return;

    for (const auto& [path, file] : pack.files.entries()) {
        const FileKind kind = kind_of_file(pack, path);
        const bool is_preset =
            path.starts_with(presets_folder(pack.project) + '/') && kind == FileKind::Toml;
        if (is_preset && subject_ == Subject::Profile && path.ends_with('/' + name_ + ".toml"))
            preset_file = path;
        const bool is_read = kind == FileKind::Properties || kind == FileKind::Language ||
                             is_preset || path == project_file || path.ends_with("/voxy.json");
        if (!is_read || (!only_path.empty() && path != only_path) || !has_text(file.read(), name_))
            continue;
        const Text& text = analysis_.texts.get(path);
        std::string_view entry;
        bool is_continued = false;
        for (const std::string_view line : text.index.lines()) {
            if (!std::exchange(is_continued, trim(line).ends_with('\\'))) entry = line;
            for (const std::string_view use : find_whole_word(line, name_)) {
                const std::string_view before(line.data(), use.data());
                if (!is_mention(path, entry, before, line.substr(before.size() + use.size())))
                    continue;
                spans.push_back({path, text.index.range_of(use)});
                is_custom_uniform_ |= kind == FileKind::Properties && !contains(before, '=') &&
                                      entry.data() == line.data();
            }
        }
    }
}

void Namesakes::require_own() const {
    if (spans.empty()) throw Refusal("there is no name of the pack's here");
    if (subject_ != Subject::Name) return;
    const bool is_local = group_.is_declared && !group_.is_global && !group_.is_macro;
    const bool is_keyword = Symbol::intern(name_).kind() != SymbolKind::Identifier;
    if ((!is_local || is_keyword) && is_loaders_name(analysis_.pack, name_))
        throw Refusal(fmt::format("GLSL or the loader knows `{}` by that name", name_));
    if (!group_.is_declared && !is_custom_uniform_)
        throw Refusal(fmt::format("the pack does not declare `{}`", name_));
    if (group_.is_pasted)
        throw Refusal(fmt::format("a macro may join `{}` to another word with `##`", name_));
    if (group_.is_member && could_be_swizzle(name_))
        throw Refusal(fmt::format("`.{}` may also be part of a vector or an array", name_));
}

void Namesakes::require_free(const std::string& new_name) const {
    const Pack& pack = analysis_.pack;
    const Symbol symbol = Symbol::intern(new_name);
    const auto refuse = [&](const char* why) {
        throw Refusal(fmt::format("`{}` {}", printable(new_name), why));
    };
    if (new_name.empty() || !std::ranges::all_of(new_name, is_word_character))
        refuse("is not one word of letters, digits and `_`");
    if (new_name == name_) return;
    if (subject_ == Subject::Screen && Menu(pack).find(new_name) != nullptr)
        refuse("is a screen already");
    if (subject_ == Subject::Profile && find_named(std::span(pack.profiles), new_name) != nullptr)
        refuse("is a profile already");
    if (subject_ != Subject::Name) return;
    if (has_text(new_name, "__") || is_loaders_name(pack, new_name))
        refuse("is reserved by GLSL or the loader");
    if (pack.raw_properties.entries.end() !=
        std::ranges::find_if(pack.raw_properties.entries, [&](const Property& entry) {
            return (group_.is_uniform || is_custom_uniform_) &&
                   entry.key.text().ends_with('.' + new_name);
        }))
        refuse("is in shaders.properties already");
    const auto is_wide = [](const NameGroup& group) {
        return group.is_global || group.is_macro || group.is_member;
    };
    for (const NameGroup& other : group_name(pack, analysis_.stages, symbol)) {
        const bool share_function = std::ranges::any_of(other.functions, [&](Location function) {
            return group_.functions.contains(function);
        });
        const bool can_meet = std::ranges::any_of(other.files, [&](const GraphFile* theirs) {
            return std::ranges::any_of(group_.files, [&](const GraphFile* ours) {
                return analysis_.stages.meet(*ours, *theirs);
            });
        });
        const bool is_any_macro = other.is_macro || group_.is_macro;
        const bool are_alike =
            is_wide(other) && is_wide(group_) && other.is_member == group_.is_member;
        const bool clashes = is_any_macro
                                 ? can_meet || option_ != nullptr
                                 : (are_alike && can_meet) ||
                                       (share_function && other.is_member == group_.is_member) ||
                                       (other.is_uniform && group_.is_uniform);
        if (clashes) refuse("is in use where this name is");
    }
}

}  // namespace shaderpack::lsp
