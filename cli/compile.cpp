#include <memory>

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/pack_arguments.h"
#include "compiler/package/emit.h"
#include "compiler/source/text.h"
#include "validator/spirv_output.h"

namespace shaderpack {
namespace {

struct CompileArguments : PackArguments {
    std::string emit = "glsl";
    std::string output;
};

std::size_t emit(const Plan& plan, const CompileArguments& arguments, Report& report) {
    const std::string& form = arguments.emit;
    if (form == "glsl" || form == "preprocessed") {
        const EmitKind kind = form == "glsl" ? EmitKind::Glsl : EmitKind::Preprocessed;
        return emit_stages(plan, kind, arguments.output, arguments.threads);
    }
    const Language language = form == "spirv" ? Language::Spirv
                              : form == "msl" ? Language::Msl
                                              : Language::Hlsl;
    const SpirvOutput output(plan, SpirvBatch::Level::Optimized, language, arguments.threads);
    output.add_notes(report);
    return output.write(arguments.output);
}

ExitStatus compile(const CompileArguments& arguments, const Console& console) {
    const LoadedPack loaded(arguments, console);
    Report report = loaded.check();
    // Stages with errors are written too: looking at them is how an author finds the cause.
    const std::size_t written = emit(loaded.plan(), arguments, report);
    const ExitStatus status =
        print_report(report, arguments, console, {{"output", arguments.output}});
    console.remark(fmt::format("wrote {} to {}", count_of(written, "file"), arguments.output));
    return status;
}

}  // namespace

void define_compile(Command& command) {
    const auto arguments = std::make_shared<CompileArguments>();
    // Compiling a profile with something turned on is how an author sees what that adds.
    arguments->has_budgets = false;
    arguments->add_pack(command);
    arguments->add_selection(command);
    command.choice("--emit", arguments->emit, {"preprocessed", "glsl", "spirv", "msl", "hlsl"},
                   "What to write (default: glsl, which the driver would get)");
    command.option("-o,--output", arguments->output, "DIR", "The folder to write into");
    command.require("--output");
    command.run = [arguments](const Console& console) { return compile(*arguments, console); };
}

}  // namespace shaderpack
