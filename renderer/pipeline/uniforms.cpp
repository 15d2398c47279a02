#include "renderer/pipeline/uniforms.h"

#include "compiler/pack/uniform_table.h"

namespace shaderpack {

void Uniforms::set(std::string_view name, const UniformValue& value) {
    values_.insert_or_assign(std::string(name), value);
}

const UniformValue* Uniforms::find(std::string_view name) const {
    const auto found = values_.find(name);
    return found == values_.end() ? nullptr : &found->second;
}

void Uniforms::apply_to(const GlProgram& program) const {
    for (const auto& [name, location, initial] : program.values) {
        const UniformValue* value = find(name);
        // The program may have served other settings, which supplied it.
        const bool is_supplied = value != nullptr && uniform_types_match(initial.type, value->type);
        set_uniform(program, location, is_supplied ? *value : initial);
    }
}

}  // namespace shaderpack
