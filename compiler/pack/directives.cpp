#include "compiler/pack/directives.h"

#include <algorithm>

#include <fmt/core.h>

namespace shaderpack {

std::vector<int> render_targets(const Program& program, const StageDirectives& directives) {
    if (directives.targets) return directives.targets->buffers;
    return program.draws_to_shadows() ? std::vector{0, 1} : std::vector{0};
}

void Directives::add(const StageDirectives& stage) {
    for (const ConstDirective& directive : stage.constants) in_order_.push_back(&directive);
}

const ConstDirective* Directives::find_last(std::initializer_list<std::string_view> names) const {
    const auto found =
        std::find_if(in_order_.rbegin(), in_order_.rend(), [&](const ConstDirective* each) {
            return std::ranges::find(names, each->name) != names.end();
        });
    return found != in_order_.rend() ? *found : nullptr;
}

const ConstDirective* Directives::find(std::string_view name) const {
    return find_last({name});
}

bool Directives::last_flag(std::initializer_list<std::string_view> names) const {
    const ConstDirective* directive = find_last(names);
    return directive != nullptr && directive->numbers[0] != 0;
}

double Directives::number(std::string_view name, double otherwise) const {
    const ConstDirective* directive = find(name);
    return directive != nullptr && !directive->numbers.empty() ? directive->numbers[0] : otherwise;
}

const TextureFormat& Directives::format(std::string_view buffer) const {
    const ConstDirective* directive = find(fmt::format("{}Format", buffer));
    return directive != nullptr ? *directive->format : *find_named(texture_formats(), "RGBA8");
}

std::vector<const Program*> directive_order(const ProgramSet& set) {
    std::vector<const Program*> order;
    const auto add_pass = [&](Pass pass) {
        for (const Program& program : set.programs) {
            if (program.pass == pass && !program.is_compute()) order.push_back(&program);
        }
    };
    for (const Pass pass : {Pass::ShadowComposite, Pass::Begin, Pass::Prepare}) add_pass(pass);
    for (const GeometryProgram& row : geometry_programs()) {
        if (const Program* program = set.find(row.name)) order.push_back(program);
    }
    for (const Pass pass : {Pass::Final, Pass::Deferred, Pass::Composite}) add_pass(pass);
    return order;
}

}  // namespace shaderpack
