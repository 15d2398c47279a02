#include "compiler/package/file_kinds.h"

#include <algorithm>
#include <string>

#include "compiler/source/text.h"

namespace shaderpack {

namespace {

constexpr std::string_view notice_stems =
    "license licence licenses licences unlicense copying copyright notice notices readme credits "
    "authors contributors acknowledgements acknowledgments attribution attributions patents "
    "third-party-notices thirdpartynotices third-party-licenses third-party-licences";
constexpr std::string_view notice_extensions = "txt md markdown rst adoc html rtf pdf";
constexpr std::string_view licence_folders =
    "license licence licenses licences notices third-party-licenses third-party-licences";
constexpr std::string_view licence_names =
    "mit apache gpl lgpl agpl mpl bsd isc zlib cc cc0 by sa nc nd lesser ofl unlicense clause only "
    "or later code assets";

constexpr std::string_view litter_names = "thumbs.db ehthumbs.db desktop.ini __macosx __pycache__";
constexpr std::string_view litter_extensions = "swp swo bak orig rej tmp kate-swp";
constexpr std::string_view art_extensions =
    "psd psb xcf kra ora pdn clip sai sai2 afphoto afdesign ai sketch fig procreate ase aseprite "
    "blend blend1 blend2 bbmodel spp sbs sbsar max ma mb c4d ztl hip";
constexpr std::string_view archive_extensions = "zip 7z rar tar gz tgz bz2 xz zst jar mrpack";
constexpr std::string_view dependency_folders =
    "node_modules bower_components jspm_packages venv site-packages";

bool is_among(std::string_view word, std::string_view list) {
    return contains(split_words(list), word);
}

/// Empty for a name with no dot.
std::string_view extension_of(std::string_view name) {
    const std::size_t dot = name.rfind('.');
    return dot == std::string_view::npos ? "" : name.substr(dot + 1);
}

std::string folded(std::string_view name) {
    std::string result = to_lower(name);
    std::ranges::replace_if(
        result, [](char c) { return c == '_' || c == ' '; }, '-');
    return result;
}

/// Whether what follows a notice's stem names only licences and their versions, as in
/// `-apache-2.0`, or a language, as in `.zh-cn`.
bool is_notice_suffix(std::string suffix) {
    if (suffix.empty()) return true;
    std::ranges::replace_if(
        suffix, [](char c) { return c == '.' || c == '-'; }, ' ');
    const std::vector<std::string_view> words = split_words(suffix);
    const auto is_licence = [](std::string_view word) {
        return is_among(word, licence_names) || std::ranges::all_of(word, is_digit);
    };
    const auto is_language = [](std::string_view word) {
        return (word.size() == 2 && !is_among(word, "py js sh db gz 7z ts rb pl")) ||
               is_among(word, "hans hant");
    };
    return suffix[0] == ' ' && !words.empty() &&
           ((!is_digit(words[0][0]) && std::ranges::all_of(words, is_licence)) ||
            (words.size() <= 2 && std::ranges::all_of(words, is_language)));
}

}  // namespace

bool is_notice(std::string_view path) {
    std::string name = folded(path);
    if (const std::size_t slash = name.find('/'); slash != std::string::npos)
        return is_among(std::string_view(name).substr(0, slash), licence_folders);
    if (is_among(extension_of(name), notice_extensions)) name.erase(name.rfind('.'));
    return std::ranges::any_of(split_words(notice_stems), [&](std::string_view stem) {
        return name.starts_with(stem) && is_notice_suffix(name.substr(stem.size()));
    });
}

bool resembles_notice(std::string_view name) {
    return std::ranges::any_of(
        split_words(notice_stems),
        [whole = folded(name)](std::string_view stem) { return whole.starts_with(stem); });
}

std::string_view why_never_shipped(std::string_view name) {
    if (name.starts_with('.')) return "a dotfile";
    if (find_invalid_utf8(name)) return "named in an encoding other than UTF-8, which Java refuses";
    if (contains(name, '\\')) return "named with a `\\`, which Java cannot look up";
    static const std::vector<std::string_view> names = split_words(litter_names);
    static const std::vector<std::string_view> extensions = split_words(litter_extensions);
    const std::string lower = to_lower(name);
    const bool is_litter = contains(names, lower) || contains(extensions, extension_of(lower)) ||
                           name.ends_with('~') || (name.starts_with('#') && name.ends_with('#'));
    return is_litter ? "left by an editor or the system" : "";
}

std::string_view why_only_for_authors(std::string_view name, bool is_folder) {
    const std::string lower = to_lower(name);
    if (is_folder) return is_among(lower, dependency_folders) ? "a folder of dependencies" : "";
    if (is_among(extension_of(lower), art_extensions)) return "an art source";
    return is_among(extension_of(lower), archive_extensions) ? "an archive" : "";
}

}  // namespace shaderpack
