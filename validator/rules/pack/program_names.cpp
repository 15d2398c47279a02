#include "validator/rules/pack/program_names.h"

#include <algorithm>

#include <fmt/core.h>

#include "compiler/findings/edits.h"
#include "compiler/pack/program_table.h"
#include "validator/rules/pack/wording.h"

namespace shaderpack {
namespace {

constexpr std::string_view pass_names[] = {"setup",    "begin",     "shadowcomp", "prepare",
                                           "deferred", "composite", "final"};

/// OptiFine reserves these, so packs for both loaders name them.
constexpr std::string_view optifine_programs[] = {"gbuffers_terrain_cutout_mip", "composite_pre",
                                                  "deferred_pre"};

std::vector<std::string> folders_in_use(const Pack& pack) {
    std::vector<std::string> folders;
    for (const Dimension& dimension : pack.dimensions.dimensions)
        add_once(folders, dimension.folder);
    if (pack.dimensions.other) add_once(folders, pack.dimensions.other->folder);
    return folders;
}

}  // namespace

bool is_program_name(std::string_view name) {
    return parse_program_name(name, Stage::Fragment) || parse_program_name(name, Stage::Compute) ||
           name.starts_with("clrwl_") || name.starts_with("voxy") ||
           contains(optifine_programs, name);
}

Suggestion suggest_program(std::string_view name) {
    Suggestion suggestion(name);
    for (const GeometryProgram& program : geometry_programs()) suggestion.consider(program.name);
    // A pass keeps its number, less leading zeros, and its letter.
    const std::size_t digits = std::min(name.find_first_of("0123456789"), name.size());
    const std::string ending =
        to_lower(name.substr(std::min(name.find_first_not_of('0', digits), name.size())));
    for (const std::string_view pass : pass_names) {
        const std::string candidate = std::string(pass) + ending;
        if (is_program_name(candidate)) suggestion.consider(candidate);
    }
    if (const std::string folded = to_lower(name); is_program_name(folded))
        suggestion.consider(folded);
    return suggestion;
}

bool is_absent_program(const Pack& pack, std::string_view path) {
    const std::string_view name = path.substr(path.rfind('/') + 1);
    const std::vector<std::string>& folders = pack.dimensions.folders;
    return is_program_name(name) && !has_program_file(pack, path) &&
           std::none_of(folders.begin(), folders.end(), [&](const std::string& folder) {
               return has_program_file(pack, program_path(folder, name));
           });
}

bool has_program_file(const Pack& pack, std::string_view path) {
    const std::string stem = fmt::format("shaders/{}.", path);
    const auto next = pack.files.entries().lower_bound(stem);
    return next != pack.files.entries().end() && next->first.starts_with(stem);
}

std::string program_path(std::string_view folder, std::string_view name) {
    return folder.empty() ? std::string(name) : fmt::format("{}/{}", folder, name);
}

std::optional<Diagnostic> check_disabled_path(
    const Pack& pack, const LocatedText& text, std::string_view path,
    const std::function<bool(const std::string&)>& is_handled) {
    const std::size_t slash = path.rfind('/');
    const std::string_view folder = slash == std::string_view::npos ? "" : path.substr(0, slash);
    const std::string_view name = path.substr(slash + 1);
    if (!is_program_name(name)) {
        return with_suggestion(
            warning(Rule::UnknownProgram, text.place_of(name, pack.sources),
                    Message("`{}` is not the name of a program, so this disables nothing", name)),
            suggest_program(name));
    }
    const std::vector<std::string> folders = folders_in_use(pack);
    const bool is_used = contains(folders, folder) && !path.starts_with('/');
    if (is_used && has_program_file(pack, path)) return std::nullopt;

    std::vector<std::string> missed;
    bool exists = has_program_file(pack, path);
    for (const std::string& each : folders) {
        const std::string other = program_path(each, name);
        if (!has_program_file(pack, other)) continue;
        exists = true;
        if (!is_handled(other)) missed.push_back(other);
    }
    // Packs repeat an entry for every dimension, whether or not each has the program.
    if (exists &&
        (missed.empty() || (!folder.empty() && contains(pack.dimensions.folders, folder))))
        return std::nullopt;
    Diagnostic diagnostic =
        warning(Rule::UnknownProgram, text.place_of(path, pack.sources),
                Message("no program in use has the path `{}`, so this disables nothing", path),
                missed.empty()
                    ? "the pack has no such file"
                    : "Iris matches the whole path, so write an entry for " +
                          quoted_list(std::vector<std::string_view>(missed.begin(), missed.end())));
    diagnostic.cause =
        missed.empty() ? "switches of absent programs" : "switches with the wrong folder";
    const Place& place = diagnostic.place;
    if (missed.empty() || text_at(place) != path) return diagnostic;
    const std::string_view before = text_before(place);
    const bool is_in_profile = before.ends_with("!program.");
    if (!is_in_profile && !continuation_of(place).empty()) return diagnostic;
    const std::string between =
        is_in_profile ? " !program." : fmt::format("{}\n{}", text_after(place), before);
    // The pack has never run with that program off.
    diagnostic.offer("write it for each folder", {{place, join(missed, between)}}, Safety::Unsafe);
    return diagnostic;
}

}  // namespace shaderpack
