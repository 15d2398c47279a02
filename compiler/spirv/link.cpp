#include "compiler/spirv/link.h"

#include <algorithm>
#include <map>
#include <utility>

#include "compiler/backend/glslang.h"
#include "compiler/pack/format_table.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

using Variables = std::vector<InterfaceVariable>;

std::uint32_t round_up(std::uint32_t value, std::uint32_t step) {
    return (value + step - 1) / step * step;
}

/// The locations on one boundary between stages.
class Locations {
public:
    void reserve(const Variables& variables) {
        for (const InterfaceVariable& variable : variables) {
            if (variable.declared) take(variable, *variable.declared);
        }
    }

    void assign(InterfaceVariable& variable) {
        if (!by_name_.contains(variable.name)) take(variable, first_gap(variable.slots));
        variable.number = variable.declared.value_or(by_name_[variable.name]);
    }

private:
    void take(const InterfaceVariable& variable, std::uint32_t first) {
        by_name_.emplace(variable.name, first);
        ends_[first] = std::max(ends_[first], first + variable.slots);
    }

    std::uint32_t first_gap(std::uint32_t slots) const {
        std::uint32_t start = 0;
        for (const auto& [first, end] : ends_) {
            if (start + slots <= first) break;
            start = std::max(start, end);
        }
        return start;
    }

    std::map<std::string, std::uint32_t> by_name_;
    std::map<std::uint32_t, std::uint32_t> ends_;  ///< Of each taken range, by its start.
};

/// Names in `order` are served first.
void link_boundary(Variables& outputs, Variables& inputs, std::span<const std::string> order = {}) {
    Locations locations;
    locations.reserve(outputs);
    locations.reserve(inputs);
    for (const std::string& name : order) {
        for (InterfaceVariable& output : outputs) {
            if (output.name == name) locations.assign(output);
        }
    }
    for (InterfaceVariable& output : outputs) locations.assign(output);
    for (InterfaceVariable& input : inputs) locations.assign(input);
}

/// `members` gains those of `more` that it lacks, and is laid out again by name.
void merge_uniforms(std::vector<BlockMember>& members, const std::vector<BlockMember>& more) {
    std::map<std::string, BlockMember> by_name;
    for (const BlockMember& member : members) by_name.emplace(member.name, member);
    for (const BlockMember& member : more) {
        BlockMember& known = by_name.emplace(member.name, member).first->second;
        if (member.size > known.size) known = member;
    }
    members.clear();
    std::uint32_t end = 0;
    for (auto& [name, member] : by_name) {
        member.offset = round_up(end, member.alignment);
        const bool is_vector = has_text(member.type, "vec3") && !has_text(member.type, "[");
        end = member.offset + (is_vector ? member.size : round_up(member.size, member.alignment));
        members.push_back(member);
    }
}

void copy_offsets(const std::vector<BlockMember>& program, std::vector<BlockMember>& stage) {
    for (BlockMember& member : stage)
        member.offset = find_named(std::span(program), member.name)->offset;
}

/// Numbers one kind of resource from `next` on, and returns the program's list of them.
Variables bind(std::span<Interface> stages, Variables Interface::*kind, std::uint32_t& next) {
    std::map<std::string, InterfaceVariable> by_name;
    for (const Interface& stage : stages) {
        for (const InterfaceVariable& variable : stage.*kind) {
            InterfaceVariable& shared = by_name.emplace(variable.name, variable).first->second;
            shared.is_read |= variable.is_read;
            shared.is_written |= variable.is_written;
            if (variable.name == uniform_block_name)
                merge_uniforms(shared.members, variable.members);
        }
    }
    Variables all;
    for (auto& [name, shared] : by_name) {
        shared.number = std::exchange(next, next + shared.slots);
        all.push_back(shared);
    }
    for (Interface& stage : stages) {
        for (InterfaceVariable& variable : stage.*kind) {
            const InterfaceVariable& shared = by_name[variable.name];
            variable.number = shared.number;
            if (variable.name == uniform_block_name) copy_offsets(shared.members, variable.members);
        }
    }
    return all;
}

Words decorations_for(const Interface& linked) {
    Words words;
    const auto decorate = [&](std::uint32_t id, spv::Decoration decoration, std::uint32_t value) {
        if (id != 0)
            words.insert(words.end(), {4U << spv::WordCountShift | spv::OpDecorate, id,
                                       std::uint32_t(decoration), value});
    };
    for (const Variables* list : {&linked.inputs, &linked.outputs}) {
        for (const InterfaceVariable& each : *list)
            decorate(each.id, spv::DecorationLocation, each.number);
    }
    for (const Variables* list : {&linked.samplers, &linked.images, &linked.buffers}) {
        for (const InterfaceVariable& each : *list) {
            decorate(each.id, spv::DecorationDescriptorSet, 0);
            decorate(each.id, spv::DecorationBinding, each.number);
        }
    }
    return words;
}

bool is_numbering(Instruction each) {
    return each.op() == spv::OpDecorate &&
           (each[2] == spv::DecorationLocation || each[2] == spv::DecorationBinding ||
            each[2] == spv::DecorationDescriptorSet);
}

}  // namespace

Interface link_interfaces(std::span<Interface> stages, std::span<const std::string> colors) {
    Variables none;
    link_boundary(none, stages.front().inputs);
    for (std::size_t i = 0; i + 1 < stages.size(); ++i)
        link_boundary(stages[i].outputs, stages[i + 1].inputs);
    link_boundary(stages.back().outputs, none, colors);

    Interface program{stages.front().inputs, stages.back().outputs};
    std::uint32_t next = 0;
    for (const auto kind : {&Interface::samplers, &Interface::images, &Interface::buffers})
        program.*kind = bind(stages, kind, next);
    return program;
}

Words with_layout(const Words& module, const Interface& linked) {
    const InterfaceVariable* uniforms = find_named(std::span(linked.buffers), uniform_block_name);
    Words decorations = decorations_for(linked);
    Words words(module.begin(), module.begin() + spirv_header_words);
    words.reserve(module.size() + decorations.size());
    for_each_instruction(module, [&](Instruction each) {
        if (is_numbering(each)) return;
        // Decorations end where the types begin.
        if (!decorations.empty() && each.op() >= spv::OpTypeVoid &&
            each.op() <= spv::OpTypeForwardPointer) {
            words.insert(words.end(), decorations.begin(), decorations.end());
            decorations.clear();
        }
        words.insert(words.end(), each.words.begin(), each.words.end());
        if (each.op() == spv::OpMemberDecorate && uniforms != nullptr &&
            each[1] == uniforms->block_type && each[3] == spv::DecorationOffset)
            words.back() = uniforms->members[each[2]].offset;
    });
    return words;
}

LastingKey layout_key(const Words& module, const Interface& linked) {
    Words numbers = decorations_for(linked);
    if (const auto* uniforms = find_named(std::span(linked.buffers), uniform_block_name)) {
        for (const BlockMember& member : uniforms->members) numbers.push_back(member.offset);
    }
    return LastingKey::of(bytes_of(numbers), bytes_of(module));
}

std::uint32_t metal_buffer_index(const InterfaceVariable& buffer, const Interface& program) {
    return buffer.number - program.buffers.front().number;
}

}  // namespace shaderpack
