#include "compiler/cost/counts.h"

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

constexpr spv::Op structure[] = {spv::OpFunction,  spv::OpFunctionParameter, spv::OpFunctionEnd,
                                 spv::OpLabel,     spv::OpVariable,          spv::OpUndef,
                                 spv::OpLoopMerge, spv::OpSelectionMerge};

/// Leaves out a loop that can never repeat, because nothing leads to its continue block.
std::int64_t count_loops(const Words& module) {
    std::vector<std::uint32_t> continue_blocks;
    std::vector<std::uint32_t> targets;
    for_each_instruction(module, [&](Instruction each) {
        if (each.op() == spv::OpLoopMerge) continue_blocks.push_back(each[2]);
        if (each.op() == spv::OpBranch) targets.push_back(each[1]);
        if (each.op() == spv::OpBranchConditional)
            targets.insert(targets.end(), {each[2], each[3]});
    });
    return std::count_if(continue_blocks.begin(), continue_blocks.end(),
                         [&](std::uint32_t block) { return contains(targets, block); });
}

}  // namespace

Counts& Counts::operator+=(const Counts& other) {
    instructions += other.instructions;
    fetches += other.fetches;
    loops += other.loops;
    return *this;
}

Counts count_code(const Words& optimized) {
    Counts counts{.loops = count_loops(optimized)};
    bool in_code = false;
    for_each_instruction(optimized, [&](Instruction each) {
        const spv::Op op = each.op();
        in_code |= op == spv::OpFunction;
        if (in_code && !contains(structure, op)) ++counts.instructions;
        if (op >= spv::OpImageSampleImplicitLod && op <= spv::OpImageRead) ++counts.fetches;
    });
    return counts;
}

}  // namespace shaderpack
