#include <memory>

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/install/game_folder.h"
#include "cli/pack_arguments.h"
#include "cli/print_report.h"
#include "cli/watch/watch.h"
#include "compiler/package/bake/bake.h"
#include "compiler/package/contents.h"
#include "compiler/package/destination.h"
#include "compiler/package/zip_writer.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "validator/report/cost_words.h"
#include "validator/spirv_check.h"

namespace shaderpack {
namespace {

struct BuildArguments : PackArguments {
    std::string output;
    bool bakes = false;
    bool skips_spirv = false;
    bool installs = false;
    bool denies_warnings = false;
    std::string install_folder;
};

/// A zip holds every dimension, and every setting unless it is baked.
BuildArguments with_selection_checked(BuildArguments arguments) {
    Selection& selection = arguments.selection;
    if (!selection.dimensions.empty()) throw Failure("`build` always covers every dimension");
    if (!arguments.bakes && (!selection.profiles.empty() || !selection.assignments.empty() ||
                             !selection.settings_file.empty()))
        throw Failure("`build` takes --profile, --set and --settings only with --bake");
    if (arguments.bakes && !arguments.sweep_word.empty())
        throw Failure("a baked pack has no options, so `--bake` takes no --sweep");

    if (selection.profiles.size() > 1) throw Failure("`--bake` freezes one profile at a time");
    if (arguments.bakes && selection.profiles.empty()) selection.profiles = {default_profile_name};
    return arguments;
}

void validate_as_spirv(const LoadedPack& loaded, const Console& console, Report& report) {
    loaded.with_memo("validity", [&](Memo& memo) {
        const SpirvTally tally = check_spirv(loaded.plan(), loaded.request().threads, memo, report);
        console.remark(fmt::format("{} of {} passed SPIR-V validation", tally.valid,
                                   count_of(tally.stages, "stage")));
    });
}

PackFiles baked_files(const Setup& setup, const PackFiles& contents, unsigned threads,
                      const Console& console) {
    BakedPack baked = bake(setup.configuration, contents, threads);
    for (const std::string& remark : baked.remarks) console.remark(remark);
    console.remark(
        fmt::format("baked {}: with includes pasted, its programs are {} bytes instead of {}",
                    setup.label(), with_commas(std::int64_t(baked.baked_bytes)),
                    with_commas(std::int64_t(baked.source_bytes))));
    return std::move(baked.files);
}

/// Where the zip's copy goes; empty if none is wanted.
std::filesystem::path install_destination(const BuildArguments& arguments, const Pack& pack,
                                          const std::filesystem::path& zip) {
    if (!arguments.installs && arguments.install_folder.empty()) return {};
    std::filesystem::path copy = shaderpacks_folder(arguments.install_folder) / zip.filename();
    if (is_at_or_below(zip, copy))
        throw Failure("{} is both the zip and its installed copy; choose another -o", zip.string());
    require_outside_sources(pack.files, copy);
    return copy;
}

/// Every file is named, since what is in a zip is published.
void describe_contents(const Contents& contents, const PackFiles& shipped, const Console& console) {
    for (const std::string& entry : contents.idle_exclusions)
        console.remark(fmt::format(
            "note: `{}` is listed in `exclude` but covers nothing that would be shipped", entry));
    for (const std::string& line : contents.left_out) console.remark("left out " + line);
    std::vector<std::string> extras = contents.extras;
    std::erase_if(extras, [&](const std::string& path) { return !shipped.has(path); });
    if (!extras.empty())
        console.remark("shipped, though the loader does not read them: " +
                       list_in_words(extras, extras.size()));
}

ExitStatus build(const BuildArguments& arguments, const Console& console) {
    const LoadedPack loaded = arguments.load(console);
    const std::filesystem::path zip = zip_destination(
        loaded.pack(), arguments.output, arguments.bakes ? arguments.selection.profiles[0] : "");
    const std::filesystem::path copy = install_destination(arguments, loaded.pack(), zip);
    const Contents contents = choose_contents(loaded.pack());
    Report report = loaded.check(shown_on(console));
    for (const Diagnostic& diagnostic : contents.diagnostics)
        report.findings.insert(report.findings.begin(), {diagnostic});
    if ((arguments.denies_warnings ? status_denying_warnings : status_of)(report) !=
        ExitStatus::Success) {
        print_report(report, arguments.format, console);
        console.remark("no zip was written");
        return ExitStatus::PackHasErrors;
    }

    if (!arguments.skips_spirv) validate_as_spirv(loaded, console, report);
    const PackFiles shipped = arguments.bakes ? baked_files(loaded.plan().setups[0], contents.files,
                                                            arguments.threads, console)
                                              : contents.files;
    const std::string bytes = write_zip(shipped, zip, [&](const std::filesystem::path& written) {
        require_loadable(written, loaded.pack());
    });
    const ExitStatus status =
        print_report(report, arguments.format, console, {{"output", zip.string()}});
    for (const Finding* finding : tolerated_errors(report)) {
        console.remark(
            fmt::format("warning: the zip has an error that can stop it loading: {}:{}: {} [{}]",
                        finding->place.file, finding->place.line, finding->message.text(),
                        rule_name(finding->rule)));
    }
    describe_contents(contents, shipped, console);
    console.remark("wrote " + zip.string() + " with " + count_of(shipped.entries().size(), "file"));
    if (!copy.empty()) {
        install_zip(bytes, copy);
        console.remark("installed " + copy.string());
    }
    return status;
}

}  // namespace

void define_build(Command& command) {
    const auto arguments = std::make_shared<BuildArguments>();
    arguments->add_pack(command, {"text", "concise", "json"});
    arguments->add_baseline(command);
    arguments->add_selection(command);
    arguments->add_sweep(command);
    command.flag("--deny-warnings", arguments->denies_warnings,
                 "Write no zip if there are warnings");
    command.flag("--bake", arguments->bakes,
                 "Freeze one profile into a smaller pack that has no options");
    command.flag("--no-spirv", arguments->skips_spirv,
                 "Do not validate the stages as SPIR-V, which takes most of the time");
    command.option("-o,--output", arguments->output, "FILE.zip",
                   "The zip to write (default: dist/<name>-<version>.zip)");
    command.flag("--install", arguments->installs,
                 "Also copy the zip to the game's shaderpacks folder");
    command.option("--install-to", arguments->install_folder, "DIR",
                   "Also copy the zip to this shaderpacks folder");
    command.run = [arguments](const Console& console) {
        return build(with_selection_checked(*arguments), console);
    };
    add_watch(command, [arguments] { return watched_paths(*arguments); });
}

}  // namespace shaderpack
