#include <fmt/core.h>

#include "compiler/source/text.h"
#include "validator/rules/glsl/glsl_rules.h"
#include "validator/rules/glsl/loader_names.h"

// What drivers compare between stages, and glslang's linker does not.
namespace shaderpack {
namespace {

/// Whether each member has the qualifier, by itself or through its block.
std::vector<bool> members_with(const Item& block, Symbol qualifier) {
    std::vector<bool> members;
    for (const Name& name : block->names) {
        if (name.role == Name::Role::DeclaresMember)
            members.push_back(block->root().has_qualifier(qualifier) ||
                              block->node(name.owner).has_qualifier(qualifier));
    }
    return members;
}

void report_difference(const StageView& earlier, Site first, const StageView& later, Site second,
                       std::string_view difference) {
    Diagnostic& diagnostic = later.report(
        second, error(Rule::LinkMismatch, {},
                      Message("`{}` has {} here than in the {} stage", later.spelling(second),
                              difference, info(earlier.tree.stage).name),
                      "give both declarations the same qualifiers"));
    earlier.relate(diagnostic, first, "the other declaration is here");
}

/// The qualifiers that must be alike on the members of a block and of its twin.
std::vector<Symbol> compared_qualifiers(const StageView& later, const Item& block) {
    const bool is_strict = !later.target.accepts(Construct::LooseInterface);
    if (block->storage == "buffer"_k) {
        if (!is_strict) return {};
        return {"readonly"_k, "writeonly"_k, "coherent"_k, "restrict"_k, "volatile"_k};
    }
    if (is_strict && later.version >= 440) return {"centroid"_k, "sample"_k};
    if (is_strict) return {"flat"_k, "noperspective"_k, "smooth"_k, "centroid"_k, "sample"_k};
    if (later.version >= 440 || !later.uses_any_of(block)) return {};
    return {"flat"_k};
}

void compare_block(const StageView& earlier, const StageView& later, std::uint32_t index,
                   bool are_adjacent) {
    const Item& block = later.tree.items[index];
    const bool is_input = block->storage == "in"_k && are_adjacent;
    if (!is_input && block->storage != "buffer"_k) return;
    const std::uint32_t match =
        earlier.find_block(is_input ? "out"_k : "buffer"_k, block->root().symbol());
    if (match == no_index) return;

    const Item& other = earlier.tree.items[match];
    for (const Symbol qualifier : compared_qualifiers(later, block)) {
        const std::vector<bool> here = members_with(block, qualifier);
        const std::vector<bool> there = members_with(other, qualifier);
        // glslang reports blocks whose members differ.
        if (here.size() != there.size() || here == there) continue;
        return report_difference(earlier, {match, other->root().token()}, later,
                                 {index, block->root().token()},
                                 fmt::format("other `{}` members", qualifier.text()));
    }
}

void compare_image(const StageView& earlier, const StageView& later, const GlobalVariable& image) {
    for (const GlobalVariable& other : earlier.uniforms) {
        if (other.declarator.symbol() == image.declarator.symbol() &&
            image_format(other.variables) != image_format(image.variables)) {
            report_difference(earlier, declaration_of(other), later, declaration_of(image),
                              "another format");
        }
    }
}

}  // namespace

void check_shared_declarations(std::span<const StageView> stages) {
    for (std::size_t second = 1; second < stages.size(); ++second) {
        const StageView& later = stages[second];
        for (std::size_t first = 0; first < second; ++first) {
            for (const std::uint32_t block : later.blocks)
                compare_block(stages[first], later, block, first + 1 == second);
            for (const GlobalVariable& uniform : later.uniforms) {
                if (opaque_kind(uniform.type()) == Opaque::Image)
                    compare_image(stages[first], later, uniform);
            }
        }
    }
}

}  // namespace shaderpack
