#include "preview/system/editor.h"

#include <iomanip>
#include <sstream>

#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "preview/system/system.h"

namespace shaderpack::preview {
namespace {

/// Names of editors, and how they take a place. Any other gets the `+LINE` of vi and Emacs.
constexpr std::pair<std::string_view, std::string_view> editor_arguments[] = {
    {"code code-insiders codium cursor", "--goto {file}:{line}:{column}"},
    {"subl sublime_text zed zeditor hx helix", "{file}:{line}:{column}"},
    {"idea idea64 clion clion64 rider rider64 kate", "--line {line} {file}"},
    {"notepad++", "-n{line} {file}"},
    {"notepad", "{file}"}};

constexpr std::string_view usual_editors =
    "code codium subl zed kate gnome-text-editor gedit gvim notepad++ notepad";

/// Double quotes keep a path with spaces whole. A backslash is a character like any other.
std::vector<std::string> command_words(std::string_view command) {
    std::istringstream text{std::string(command)};
    std::vector<std::string> words;
    for (std::string word; text >> std::quoted(word, '"', '\0');) words.push_back(word);
    return words;
}

}  // namespace

std::vector<std::string> editor_command(std::string_view editor,
                                        const std::filesystem::path& folder, const Place& place) {
    std::vector<std::string> words = command_words(editor);
    if (words.empty()) throw Failure("the editor's command is empty");
    if (!has_text(editor, "{file}")) {
        const std::string name = to_lower(std::filesystem::path(words[0]).stem().string());
        std::string_view arguments = "+{line} {file}";
        for (const auto& [names, theirs] : editor_arguments) {
            if (contains(split_words(names), name)) arguments = theirs;
        }
        for (const std::string_view word : split_words(arguments)) words.emplace_back(word);
    }
    const std::pair<std::string_view, std::string> fields[] = {
        {"{line}", std::to_string(std::max(place.line, 1U))},
        {"{column}", std::to_string(std::max(place.column, 1U))},
        {"{file}", std::filesystem::absolute(folder / place.file).make_preferred().string()}};
    for (std::string& word : words) {
        for (const auto& [field, value] : fields) {
            if (has_text(word, field)) word.replace(word.find(field), field.size(), value);
        }
    }
    return words;
}

void open_in_editor(const std::string& editor, const std::filesystem::path& pack,
                    const Place& place) {
    if (!std::filesystem::is_directory(pack))
        throw Failure("{} is inside a zip, so it cannot be edited", place.file);
    for (const char* chosen : {editor.c_str(), static_cast<const char*>(std::getenv("VISUAL")),
                               static_cast<const char*>(std::getenv("EDITOR"))}) {
        if (chosen == nullptr || trim(chosen).empty()) continue;
        if (launch(editor_command(chosen, pack, place))) return;
        throw Failure("cannot start `{}`; name your editor with --editor", chosen);
    }
    for (const std::string_view usual : split_words(usual_editors)) {
        if (launch(editor_command(usual, pack, place))) return;
    }
    throw Failure("found no editor; name yours with --editor, or in the variable VISUAL");
}

}  // namespace shaderpack::preview
