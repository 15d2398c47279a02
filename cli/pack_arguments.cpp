#include "cli/pack_arguments.h"

#include "compiler/source/failure.h"
#include "compiler/source/text.h"

namespace shaderpack {

/// Written by cmake/build_digest.cmake.
std::string_view build_digest();

namespace {

constexpr int most_threads = 1024;

SweepDepth parse_sweep(const std::string& depth) {
    if (depth.empty()) return SweepDepth::None;
    if (depth != "values" && depth != "pairs")
        throw Failure("--sweep takes `values` or `pairs`, not `{}`", depth);
    return depth == "pairs" ? SweepDepth::Pairs : SweepDepth::Values;
}

Shard parse_shard(const std::string& shard, SweepDepth sweep) {
    if (shard.empty()) return {};
    if (sweep == SweepDepth::None) throw Failure("--shard splits a sweep, so it needs --sweep");
    const auto parts = split(shard, '/');
    const auto index = parts.size() == 2 ? parse_integer(parts[0]) : std::nullopt;
    const auto count = parts.size() == 2 ? parse_integer(parts[1]) : std::nullopt;
    if (!index || !count || *index < 1 || *index > *count)
        throw Failure("--shard takes I/N with I from 1 to N, such as 2/4, not `{}`", shard);
    return {static_cast<std::size_t>(*index - 1), static_cast<std::size_t>(*count)};
}

}  // namespace

void require_one_target(const PackArguments& arguments, std::string_view command) {
    if (arguments.targets.size() > 1 || contains(arguments.targets, "all"))
        throw Failure("`{}` takes one --target", command);
}

Request PackArguments::request(const Console& console) const {
    if (threads < 0 || threads > most_threads)
        throw Failure("-j takes a number from 1 to {}", most_threads);
    Request whole = *this;
    whole.sweep = parse_sweep(sweep_word);
    whole.shard = parse_shard(shard_word, whole.sweep);
    if (!no_cache) whole.cache_folder = console.cache_folder;
    whole.tool_build = SHADERPACK_VERSION + std::string(build_digest());
    return whole;
}

LoadedPack PackArguments::load(const Console& console) const {
    const Request whole = request(console);
    LoadedPack loaded(PackFiles::open(path), whole);
    if (const std::string remark = loaded.remark(); !remark.empty()) console.remark(remark);
    return loaded;
}

CheckHooks shown_on(const Console& console) {
    return {std::bind_front(&Console::progress, &console)};
}

void PackArguments::add_pack(Command& command, const std::vector<std::string>& formats) {
    command.option("PACK", path, "", "A pack's folder or zip (default: the current folder)");
    add_environment(command);
    command.choice("--format", format, formats, "How to print the result");
    command.option("-j,--jobs", threads, "N", "Threads to use (default: one for each core)");
    command.flag("--no-cache", no_cache, "Reuse nothing from earlier runs, and keep nothing");
}

void PackArguments::add_environment(Command& command) {
    command.option("--target", targets, "NAME",
                   "The loader and GPU: " + join(target_names(), ", ") + " or all");
    command.option("--mc", minecraft, "VERSION",
                   "The game's version, such as 1.21.1; implies --iris");
    command.option("--iris", iris, "VERSION", "Iris's version, such as 1.8.8; implies --mc");
    command.option("--mod", mods, "NAME", "An installed mod: distant_horizons, voxy or colorwheel");
}

void PackArguments::add_selection(Command& command) {
    command.option("--profile", selection.profiles, "NAME",
                   "Only this profile; `default` for none");
    command.option("--set", selection.assignments, "NAME=VALUE", "Set an option");
    command.option("--settings", selection.settings_file, "FILE", "A player's saved options");
    command.option("--dimension", selection.dimensions, "NAME",
                   "Only overworld, nether, end, an ID, or `other` for the rest");
}

void PackArguments::add_baseline(Command& command) {
    command.option("--baseline", baseline.file, "FILE",
                   fmt::format("Findings to leave out (default: the pack's {})", baseline_file));
    command.flag("--no-baseline", baseline.ignore, "Show the findings in the baseline too");
}

void PackArguments::add_sweep(Command& command) {
    command.flag(
        "--sweep{values}", sweep_word,
        "Also try every value, branch and supported mod; with =pairs, pairs of values too");
}

}  // namespace shaderpack
