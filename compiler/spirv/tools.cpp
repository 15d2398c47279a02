#include "compiler/spirv/tools.h"

#include <spirv-tools/libspirv.hpp>
#include <spirv-tools/optimizer.hpp>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

constexpr spv_target_env vulkan = SPV_ENV_VULKAN_1_1;

/// In spirv-opt's words.
constexpr std::string_view passes_to_values =
    "--wrap-opkill --eliminate-dead-branches --merge-return --inline-entry-points-exhaustive "
    "--eliminate-dead-functions --private-to-local --scalar-replacement=100 "
    "--convert-local-access-chains --eliminate-local-single-block --eliminate-local-single-store "
    "--ssa-rewrite";
constexpr std::string_view passes_on_values =
    "--ccp --simplify-instructions --eliminate-dead-branches --redundancy-elimination "
    "--eliminate-dead-code-aggressive --merge-blocks --compact-ids";

spvtools::MessageConsumer keep_first_error(std::string& complaint) {
    return [&complaint](spv_message_level_t level, const char*, const spv_position_t&,
                        const char* message) {
        const std::string_view text = message;
        if (level <= SPV_MSG_ERROR && complaint.empty())
            complaint = trim(text.substr(0, text.find('\n')));
    };
}

/// glslang names a function as in `shade(vf3;f1;`.
std::vector<std::uint32_t> functions_named(const Words& module, std::string_view function) {
    std::vector<std::uint32_t> ids;
    for_each_instruction(module, [&](Instruction each) {
        if (each.op() != spv::OpName) return;
        std::string_view name = each.text(2);
        if (consume(name, function) && (name.starts_with('(') || function == "main"))
            ids.push_back(each[1]);
    });
    return ids;
}

std::string run_passes(Words& module, std::string_view passes) {
    std::string complaint;
    spvtools::Optimizer optimizer(vulkan);
    optimizer.SetMessageConsumer(keep_first_error(complaint));
    for (const std::string_view pass : split_words(passes))
        optimizer.RegisterPassFromFlag(std::string(pass));
    // Until its program is linked, a module lacks the locations that the validator asks for.
    spvtools::OptimizerOptions options;
    options.set_run_validator(false);
    Words optimized;
    if (!optimizer.Run(module.data(), module.size(), &optimized, options))
        return complaint.empty() ? "the optimiser gave up" : complaint;
    module = std::move(optimized);
    return {};
}

/// Drops the local variables that are only stored to, which is nearly all once loads have become
/// values. Dead-code elimination would too, but must come last, and until then each costs time in
/// every block. A literal that looks like a variable's id only leaves that one to it.
Words without_unread_variables(const Words& module) {
    std::vector<bool> is_unread(module[spirv_bound_word]);
    for_each_instruction(module, [&](Instruction each) {
        if (each.op() == spv::OpVariable && each[3] == spv::StorageClassFunction) {
            is_unread[each[2]] = true;
            return;
        }
        for (const std::uint32_t word : each.words.subspan(each.op() == spv::OpStore ? 2 : 1)) {
            if (word < is_unread.size()) is_unread[word] = false;
        }
    });
    Words kept(module.begin(), module.begin() + spirv_header_words);
    for_each_instruction(module, [&](Instruction each) {
        const spv::Op op = each.op();
        const bool has_target = op == spv::OpStore || op == spv::OpName || op == spv::OpDecorate;
        if (op == spv::OpVariable ? !is_unread[each[2]] : !has_target || !is_unread[each[1]])
            kept.insert(kept.end(), each.words.begin(), each.words.end());
    });
    return kept;
}

}  // namespace

std::string spirv_tools_version() {
    return spvSoftwareVersionDetailsString();
}

bool has_overlong_instruction(const Words& module) {
    constexpr std::size_t longest_instruction = 0xffff;
    if (module.size() <= longest_instruction) return false;
    const spvtools::Context context(vulkan);
    return spvBinaryParse(context.CContext(), nullptr, module.data(), module.size(), nullptr,
                          nullptr, nullptr) != SPV_SUCCESS;
}

std::string optimize_spirv(Words& module) {
    if (std::string complaint = run_passes(module, passes_to_values); !complaint.empty())
        return complaint;
    module = without_unread_variables(module);
    return run_passes(module, passes_on_values);
}

std::string validate_spirv(const Words& module) {
    std::string complaint;
    spvtools::SpirvTools tools(vulkan);
    tools.SetMessageConsumer(keep_first_error(complaint));
    // Naming every id ahead of a message that seldom comes takes a good part of the time.
    spvtools::ValidatorOptions options;
    options.SetFriendlyNames(false);
    if (tools.Validate(module.data(), module.size(), options)) return {};
    return complaint.empty() ? "the validator refused it" : complaint;
}

bool survives_optimization(Words module, std::string_view function) {
    // Kept from being inlined, the function stays for just as long as a call to it does.
    const std::vector<std::uint32_t> ids = functions_named(module, function);
    if (ids.empty()) return false;
    for_each_instruction(module, [&](Instruction each) {
        if (each.op() == spv::OpFunction && contains(ids, each[2]))
            module[each.words.data() - module.data() + 3] = spv::FunctionControlDontInlineMask;
    });
    return !optimize_spirv(module).empty() || !functions_named(module, function).empty();
}

}  // namespace shaderpack
