#include <memory>

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/pack_arguments.h"
#include "cli/print_report.h"
#include "compiler/package/emit.h"
#include "compiler/source/text.h"
#include "validator/spirv_output.h"

namespace shaderpack {
namespace {

struct CompileArguments : PackArguments {
    std::string emit = "glsl";
    std::string output;
};

WrittenFiles emit(const LoadedPack& loaded, const CompileArguments& arguments, Report& report) {
    const Plan& plan = loaded.plan();
    const std::string& form = arguments.emit;
    if (form == "glsl" || form == "preprocessed") {
        const EmitKind kind = form == "glsl" ? EmitKind::Glsl : EmitKind::Preprocessed;
        return emit_stages(plan, kind, arguments.output, arguments.threads);
    }
    const Language language = form == "spirv" ? Language::Spirv
                              : form == "msl" ? Language::Msl
                                              : Language::Hlsl;
    WrittenFiles written;
    loaded.with_memo("modules", [&](Memo& memo) {
        const SpirvOutput output(plan, language, arguments.threads, memo);
        output.add_notes(report);
        written = output.write(arguments.output);
    });
    return written;
}

ExitStatus compile(const CompileArguments& arguments, const Console& console) {
    require_one_target(arguments, "compile");
    const LoadedPack loaded = arguments.load(console);
    require_safe_folders(loaded.plan(), arguments.output);
    Report report = loaded.check(shown_on(console));
    // Stages with errors are written too: looking at them is how an author finds the cause.
    const std::size_t written = emit(loaded, arguments, report).size();
    const ExitStatus status =
        print_report(report, arguments.format, console, {{"output", arguments.output}});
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
