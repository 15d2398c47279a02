#include "editors/lsp/mentions.h"

#include <algorithm>

#include "compiler/pack/presets.h"
#include "compiler/source/text.h"

namespace shaderpack::lsp {
namespace {

std::string_view without_indent(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

bool starts_key_of_definition(std::string_view before) {
    if (before == "screen." || before == "profile.") return true;
    return (consume(before, "uniform.") || consume(before, "variable.")) && !before.empty() &&
           before.find('.') == before.size() - 1;
}

std::string preset_path(const Pack& pack, std::string_view profile) {
    return presets_folder(pack.project) + '/' + std::string(profile) + ".toml";
}

void scan_for_mentions(const Text& text, FileKind kind, Subject subject, std::string_view name,
                       std::vector<Mention>& found) {
    for (const std::string_view line : text.index.lines()) {
        for (const std::string_view use : find_whole_word(line, name)) {
            const std::string_view before(line.data(), use.data());
            if (subject_after(before, kind) != subject) continue;
            const bool is_definition = kind == FileKind::Properties &&
                                       starts_key_of_definition(without_indent(before)) &&
                                       !line.substr(before.size() + name.size()).starts_with('.');
            found.push_back({{text.source.path(), text.index.range_of(use)}, is_definition});
        }
    }
}

}  // namespace

Subject subject_after(std::string_view before, FileKind kind) {
    before = without_indent(before);
    if (before.starts_with('#')) {
        const bool is_condition = before.starts_with("#if") || before.starts_with("#elif");
        return kind == FileKind::Properties && is_condition ? Subject::Name : Subject::Nothing;
    }
    if (kind == FileKind::Toml) {
        if (before.starts_with("inherits") && before.ends_with('"')) return Subject::Profile;
        return before.empty() ? Subject::Name : Subject::Nothing;
    }
    if (before == "screen.") return Subject::Screen;
    if (before == "profile.") return Subject::Profile;
    if (kind == FileKind::Language) {
        constexpr std::string_view of_options[] = {"option.", "value.", "prefix.", "suffix."};
        return contains(of_options, before) ? Subject::Name : Subject::Nothing;
    }
    if (kind != FileKind::Properties) return Subject::Nothing;
    if (before.ends_with('[')) return Subject::Screen;
    return before.ends_with("profile.") ? Subject::Profile : Subject::Name;
}

std::string_view key_at(const Cursor& cursor) {
    const std::string_view line = without_indent(cursor.line);
    const std::string_view key = line.substr(0, line.find_first_of("=: \t"));
    const bool is_inside = cursor.word.data() <= key.data() + key.size();
    return is_inside && !key.starts_with('#') ? key : "";
}

std::vector<Mention> find_mentions(Analysis& analysis, Subject subject, std::string_view name) {
    const Pack& pack = analysis.pack;
    std::vector<Mention> found;
    if (subject == Subject::Nothing || name.empty()) return found;
    const auto below = pack.files.below("shaders");
    std::vector<std::string> paths(below.begin(), below.end());
    for (const Profile& profile : pack.profiles) {
        const std::string path = preset_path(pack, profile.name);
        if (!profile.is_preset || !analysis.texts.has(path)) continue;
        paths.push_back(path);
        if (subject == Subject::Profile && profile.name == name) found.push_back({{path}, true});
    }
    for (const std::string& path : paths) {
        const FileKind kind = kind_of_file(pack, path);
        if (kind != FileKind::Glsl && kind != FileKind::Other)
            scan_for_mentions(analysis.texts.get(path), kind, subject, name, found);
    }
    return found;
}

}  // namespace shaderpack::lsp
