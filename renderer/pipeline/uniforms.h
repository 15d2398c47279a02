#pragma once

#include <map>

#include <glm/gtc/type_ptr.hpp>

#include "compiler/pack/uniform_value.h"
#include "renderer/gl/program.h"

namespace shaderpack {

/// The current value of every uniform, by name.
class Uniforms {
public:
    void set(std::string_view name, const UniformValue& value);
    void set(std::string_view name, bool value) {
        set(name, {UniformType::Bool, {value ? 1.0 : 0.0}});
    }
    void set(std::string_view name, int value) { set(name, {UniformType::Int, {1.0 * value}}); }
    void set(std::string_view name, float value) { set(name, {UniformType::Float, {value}}); }
    void set(std::string_view name, const glm::mat3& value) {
        store(name, UniformType::Mat3, value);
    }
    void set(std::string_view name, const glm::mat4& value) {
        store(name, UniformType::Mat4, value);
    }

    template <int Size, typename Number>
    void set(std::string_view name, const glm::vec<Size, Number>& value) {
        const UniformType of_two =
            std::is_integral_v<Number> ? UniformType::IVec2 : UniformType::Vec2;
        store(name, static_cast<UniformType>(static_cast<int>(of_two) + Size - 2), value);
    }

    /// Null if nothing supplies it.
    const UniformValue* find(std::string_view name) const;

    /// Its initial value, unless it is declared with a type that Iris accepts for it.
    const UniformValue& value_for(const GlProgram::Value& uniform) const;
    void apply_to(const GlProgram& program) const;

private:
    template <typename Compound>
    void store(std::string_view name, UniformType type, const Compound& value) {
        UniformValue stored{type};
        std::copy_n(glm::value_ptr(value), component_count(type), stored.components.begin());
        set(name, stored);
    }

    std::map<std::string, UniformValue, std::less<>> values_;
};

}  // namespace shaderpack
