#pragma once

#include <map>

#include "compiler/syntax/value_type.h"

namespace shaderpack {

/// Some of the uniforms that grow with distance or time, a bit for each.
using Sources = std::uint64_t;

/// Which of those uniforms each value of a program may be computed from. It ignores the order of
/// statements, so it errs towards more.
class Growth {
public:
    /// Past 63, the uniforms share a bit. The stages must outlive it.
    Growth(std::span<const StageTree> stages, std::span<const Symbol> uniforms);

    Sources sources_of(const Declaration& declaration, Node expression) const;

private:
    /// A local, or a global or function by name. Globals carry over to the next stage.
    struct Variable {
        const Declaration* declaration = nullptr;
        std::uint32_t index;

        auto operator<=>(const Variable&) const = default;
    };

    static Variable variable_at(const Declaration& declaration, const Name& name);
    void flow(const Declaration& declaration, Node node, const GlobalScope& scope);
    void pass_arguments(const Declaration& caller, Node call, const Declaration& callee);
    void add(const Declaration& declaration, Node name, Sources sources);
    void add(Variable variable, Sources sources);

    std::map<Variable, Sources> sources_;
    bool has_changed_ = true;
};

}  // namespace shaderpack
