#include <algorithm>

#include <fmt/core.h>

#include "compiler/backend/excerpt.h"
#include "validator/rules/glsl/glsl_rules.h"

namespace shaderpack {
namespace {

constexpr std::string_view shared_block = "iris_Shared";

/// `name[0].member`, down to a variable's first scalar, vector or matrix. Given anything larger,
/// glslang would describe each of its elements, and there can be millions.
std::string first_element(const StageTree& tree, std::uint32_t item, Node variables,
                          Node declarator) {
    std::string path(declarator.symbol().text());
    const Node type = variables.first();
    for (const Node owner : {declarator, type}) {
        for (const Node child : owner) path += child.kind() == NodeKind::ArraySize ? "[0]" : "";
    }
    Node structure = type.child(NodeKind::Struct);
    if (const Site site = find_declaration(tree, type.symbol()); !structure && site.item < item) {
        item = site.item;
        if (tree.items[item]->kind == NodeKind::Variables)
            structure = tree.items[item]->root().first().child(NodeKind::Struct);
    }
    if (!structure || !structure.first()) return path;
    const Node members = structure.first();
    return path + '.' + first_element(tree, item, members, members.child(NodeKind::Declarator));
}

/// An expression that reads from a block, which makes glslang describe the block.
std::string first_member(const StageTree& tree, std::uint32_t item) {
    const Node block = tree.items[item]->root();
    const Node instance = block.child(NodeKind::Declarator);
    const Node members = block.child(NodeKind::Variables);
    const std::string member =
        first_element(tree, item, members, members.child(NodeKind::Declarator));
    if (!instance) return fmt::format("{};", member);
    return fmt::format("{}{}.{};", instance.symbol().text(),
                       instance.child(NodeKind::ArraySize) ? "[0]" : "", member);
}

/// Has glslang lay out the storage blocks, and the shared variables as one more.
const Reflection& measure(const StageView& stage, std::span<const std::uint32_t> blocks,
                          std::span<const GlobalVariable> shared, RuleMemory& memory) {
    Excerpt excerpt(stage.tree);
    std::string globals;
    std::string body;
    for (const std::uint32_t block : blocks) {
        excerpt.add(block, false);
        body += first_member(stage.tree, block);
    }
    for (const GlobalVariable& variable : shared) {
        excerpt.add(variable.item, false);
        const Node type = variable.variables.first();
        globals += spell(type.tokens().subspan(type.token() - type.first_token())) +
                   spell(variable.declarator.tokens()) + ';';
    }
    if (!shared.empty()) {
        globals =
            fmt::format("layout(std430) buffer {} {{ {} }} iris_shared;", shared_block, globals);
        body += fmt::format(
            "iris_shared.{};",
            first_element(stage.tree, shared[0].item, shared[0].variables, shared[0].declarator));
    }
    const std::string text =
        fmt::format("{}{} void main() {{ {} }}", excerpt.print(), globals, body);
    const Constructs tolerated = stage.tree.tolerated;
    const auto [entry, is_new] = memory.reflections.try_emplace(hash_of(text, tolerated.bits));
    if (is_new) entry.value() = GlslangProgram({text, stage.tree.stage, true, tolerated}).reflect();
    return entry->second;
}

void check_work_group(const StageView& stage, const Reflection& reflection) {
    const auto& items = stage.tree.items;
    const auto layout = std::find_if(items.begin(), items.end(), [](const Item& item) {
        return item->kind == NodeKind::Defaults &&
               std::any_of(item->tokens.begin(), item->tokens.end(),
                           [](Symbol token) { return token.text().starts_with("local_size"); });
    });
    if (layout == items.end()) {
        stage.report({},
                     error(Rule::InvalidGlsl, {}, "this compute stage has no `local_size`",
                           "add a line such as `layout(local_size_x = 8, local_size_y = 8) in;`"));
        return;
    }
    const Site site{static_cast<std::uint32_t>(layout - items.begin()), 0};
    const auto [x, y, z] = reflection.local_size;
    constexpr int promised_depth = 64;
    if (x * y * z > stage.target.limits.group_invocations) {
        stage.report(site, error(Rule::TargetLimit, {},
                                 Message("this `local_size` makes {} invocations, and {} allows {}",
                                         x * y * z, stage.target.name,
                                         stage.target.limits.group_invocations)));
    } else if (z > promised_depth) {
        stage.report_construct(Construct::DeepWorkGroup, site,
                               error(Rule::UnportableCode, {},
                                     "`local_size_z` is over 64, which NVIDIA's driver refuses"));
    }
}

void record_block(const StageView& stage, std::uint32_t item, const Reflection::Block& block,
                  ProgramFacts& facts) {
    const Declaration& declaration = *stage.tree.items[item].syntax;
    const Site site{item, declaration.root().token()};
    const Token* token = stage.written_token(site);
    if (token == nullptr) return;
    if (block.binding >= stage.target.limits.storage_bindings) {
        stage.report(site, error(Rule::TargetLimit, {},
                                 Message("`{}` has binding {}, and {} has {} bindings", block.name,
                                         block.binding, stage.target.name,
                                         stage.target.limits.storage_bindings)));
        return;
    }
    // In any other layout the size is the driver's choice.
    const bool is_sized =
        declaration.mentions_name("std430"_sym) || declaration.mentions_name("std140"_sym);
    facts.storage_blocks.push_back({{token->symbol, stage.tree.source->site_of(*token)},
                                    std::max(block.binding, 0),
                                    is_sized ? block.bytes : 0});
}

}  // namespace

void check_memory_limits(const StageView& stage, RuleMemory& memory, ProgramFacts& facts) {
    const auto is_used = [&](Symbol name) { return stage.use_of(name).is_used; };
    std::vector<std::uint32_t> blocks;
    for (const std::uint32_t index : stage.blocks) {
        const Item& item = stage.tree.items[index];
        if (item->storage == "buffer"_k &&
            std::any_of(item->declares.begin(), item->declares.end(), is_used))
            blocks.push_back(index);
    }
    const bool is_compute = stage.tree.stage == Stage::Compute;
    if ((blocks.empty() && !is_compute) || stage.target.limits.storage_bindings == 0) return;
    std::vector<GlobalVariable> shared;
    std::copy_if(stage.others.begin(), stage.others.end(), std::back_inserter(shared),
                 [&](const GlobalVariable& each) {
                     return each.variables.has_qualifier("shared"_k) &&
                            is_used(each.declarator.symbol());
                 });

    const Reflection& reflection = measure(stage, blocks, shared, memory);
    if (is_compute) check_work_group(stage, reflection);
    for (const Reflection::Block& block : reflection.blocks) {
        for (const std::uint32_t item : blocks) {
            if (stage.tree.items[item]->root().symbol().text() == block.name)
                record_block(stage, item, block, facts);
        }
        if (block.name != shared_block || block.bytes <= stage.target.limits.shared_memory)
            continue;
        const Site last = declaration_of(shared.back());
        stage.report(
            last,
            error(Rule::TargetLimit, {},
                  Message("with `{}`, this stage has {} bytes of `shared` memory, and {} allows {}",
                          stage.spelling(last), block.bytes, stage.target.name,
                          stage.target.limits.shared_memory)));
    }
}

}  // namespace shaderpack
