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

const UniformValue& Uniforms::value_for(const GlProgram::Value& uniform) const {
    const UniformValue* value = find(uniform.name);
    // The program may have served other settings, which supplied it.
    return value != nullptr && uniform_types_match(uniform.initial.type, value->type)
               ? *value
               : uniform.initial;
}

void Uniforms::apply_to(const GlProgram& program) const {
    for (const GlProgram::Value& uniform : program.values)
        set_uniform(program, uniform.location, value_for(uniform));
}

}  // namespace shaderpack
