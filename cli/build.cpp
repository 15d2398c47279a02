#include <memory>

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/pack_arguments.h"
#include "compiler/package/contents.h"
#include "compiler/package/zip_writer.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

struct BuildArguments : PackArguments {
    std::string output;
};

ExitStatus build(const BuildArguments& arguments, const Console& console) {
    const LoadedPack loaded(arguments, console);
    const std::filesystem::path zip = zip_destination(loaded.pack(), arguments.output);
    const Contents contents = choose_contents(loaded.pack());
    Report report = loaded.check();
    for (const Diagnostic& diagnostic : contents.diagnostics)
        report.findings.insert(report.findings.begin(), {diagnostic});
    if (report.count(Severity::Error) > 0) {
        const ExitStatus status = print_report(report, arguments, console);
        console.remark("no zip was written");
        return status;
    }

    write_zip(contents.files, zip);
    const ExitStatus status = print_report(report, arguments, console, {{"output", zip.string()}});
    for (const Finding* finding : tolerated_errors(report)) {
        console.remark(
            fmt::format("warning: the zip has an error that can stop it loading: {}:{}: {} [{}]",
                        finding->place.file, finding->place.line, finding->message, finding->rule));
    }
    if (!contents.left_out.empty()) console.remark("left out " + list_in_words(contents.left_out));
    console.remark("wrote " + zip.string() + " with " +
                   count_of(contents.files.entries().size(), "file"));
    return status;
}

}  // namespace

void define_build(Command& command) {
    const auto arguments = std::make_shared<BuildArguments>();
    arguments->add_pack(command);
    arguments->add_baseline(command);
    command.option("-o,--output", arguments->output, "FILE.zip",
                   "The zip to write (default: dist/<name>-<version>.zip)");
    command.run = [arguments](const Console& console) { return build(*arguments, console); };
}

}  // namespace shaderpack
