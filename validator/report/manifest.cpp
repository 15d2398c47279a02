#include "validator/report/manifest.h"

#include "compiler/backend/glslang.h"
#include "compiler/spirv/link.h"
#include "validator/report/json.h"

namespace shaderpack {
namespace {

Json varyings_json(const std::vector<InterfaceVariable>& variables) {
    Json list = Json::array();
    for (const InterfaceVariable& each : variables)
        list.push_back({{"name", each.name}, {"type", each.type}, {"location", each.number}});
    return list;
}

Json members_json(const std::vector<BlockMember>& members) {
    Json list = Json::array();
    for (const BlockMember& each : members)
        list.push_back({{"name", each.name},
                        {"type", each.type},
                        {"offset", each.offset},
                        {"size", each.size}});
    return list;
}

Json bound_json(const InterfaceVariable& variable) {
    return {
        {"name", variable.name}, {"type", variable.type}, {"set", 0}, {"binding", variable.number}};
}

Json writable_json(const InterfaceVariable& variable) {
    Json object = bound_json(variable);
    object["read"] = variable.is_read;
    object["written"] = variable.is_written;
    return object;
}

Json uniforms_json(const ManifestEntry& entry) {
    const InterfaceVariable* block =
        find_named(std::span(entry.linked->interface.buffers), uniform_block_name);
    if (block == nullptr) return Json::array();
    Json list = members_json(block->members);
    for (Json& uniform : list) {
        for (const BatchStage* stage : entry.program->stages) {
            const auto value = stage->outline.initial_values.find(uniform["name"]);
            if (value != stage->outline.initial_values.end()) uniform["initial"] = value->second;
        }
    }
    return list;
}

Json buffers_json(const Interface& program) {
    Json list = Json::array();
    for (const InterfaceVariable& buffer : program.buffers) {
        Json& object = list.emplace_back(writable_json(buffer));
        object["metal_buffer"] = metal_buffer_index(buffer, program);
        if (buffer.name == uniform_block_name) continue;
        object["index"] = buffer.declared.value_or(0);
        object["members"] = members_json(buffer.members);
    }
    return list;
}

Json stages_json(const ManifestEntry& entry) {
    Json list = Json::array();
    for (std::size_t i = 0; i < entry.files.size(); ++i) {
        const Interface& stage = entry.linked->stages[i].interface;
        list.push_back({{"stage", info(entry.program->stages[i]->stage).name},
                        {"file", entry.files[i].empty() ? Json() : Json(entry.files[i])},
                        {"inputs", varyings_json(stage.inputs)},
                        {"outputs", varyings_json(stage.outputs)}});
    }
    return list;
}

Json program_json(const ManifestEntry& entry) {
    const Program& program = *entry.program->use.program;
    const Interface& linked = entry.linked->interface;
    Json object = {{"name", program.name},
                   {"stages", stages_json(entry)},
                   {"inputs", varyings_json(linked.inputs)},
                   {"outputs", varyings_json(linked.outputs)},
                   {"uniforms", uniforms_json(entry)},
                   {"samplers", Json::array()},
                   {"images", Json::array()},
                   {"buffers", buffers_json(linked)}};
    for (const InterfaceVariable& each : linked.samplers)
        object["samplers"].push_back(bound_json(each));
    for (const InterfaceVariable& each : linked.images)
        object["images"].push_back(writable_json(each));
    if (!program.is_compute() && program.pass != Pass::Final)
        object["render_targets"] = render_targets(program, entry.program->directives);
    for (const Diagnostic& note : entry.linked->notes)
        object["notes"].push_back(note.message.text());
    return object;
}

}  // namespace

std::string manifest_text(const std::string& profile, const std::string& dimension,
                          std::span<const ManifestEntry> entries) {
    Json programs = Json::array();
    for (const ManifestEntry& entry : entries) programs.push_back(program_json(entry));
    return json_text(
        {{"profile", profile}, {"dimension", dimension}, {"programs", std::move(programs)}});
}

}  // namespace shaderpack
