#include <memory>

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/pack_arguments.h"
#include "compiler/package/emit.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

struct CompileArguments : PackArguments {
    std::string emit = "glsl";
    std::string output;
};

ExitStatus compile(const CompileArguments& arguments, const Console& console) {
    const LoadedPack loaded(arguments, console);
    const Report report = loaded.check();
    // Stages with errors are written too: looking at them is how an author finds the cause.
    const EmitKind kind = arguments.emit == "glsl" ? EmitKind::Glsl : EmitKind::Preprocessed;
    const std::size_t written =
        emit_stages(loaded.plan(), kind, arguments.output, arguments.threads);
    const ExitStatus status =
        print_report(report, arguments, console, {{"output", arguments.output}});
    console.remark(fmt::format("wrote {} to {}", count_of(written, "file"), arguments.output));
    return status;
}

}  // namespace

void define_compile(Command& command) {
    const auto arguments = std::make_shared<CompileArguments>();
    arguments->add_pack(command);
    arguments->add_selection(command);
    command.choice("--emit", arguments->emit, {"preprocessed", "glsl"},
                   "What to write (default: glsl, which the driver would get)");
    command.option("-o,--output", arguments->output, "DIR", "The folder to write into");
    command.require("--output");
    command.run = [arguments](const Console& console) { return compile(*arguments, console); };
}

}  // namespace shaderpack
