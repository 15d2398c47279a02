#include "renderer/pipeline/pack_programs.h"

#include "renderer/glsl/glsl.h"
#include "renderer/pipeline/stopwatch.h"

namespace shaderpack {
namespace {

PackFiles stand_in_files() {
    PackFiles files;
    files.add_text("shaders/gbuffers_basic.vsh", renderer_glsl_named("plain_vertex"));
    files.add_text("shaders/gbuffers_basic.fsh", renderer_glsl_named("plain_fragment"));
    return files;
}

}  // namespace

/// A pack of one program, so that it is patched for each draw like any other.
struct PackPrograms::StandIn {
    Pack pack{stand_in_files(), Environment()};
    Configuration configuration{pack, {}};
    ProgramSet set = list_programs(configuration, "");
    DriverCompiler compiler{configuration};
};

PackPrograms::PackPrograms(const Configuration& configuration, std::string_view folder,
                           bool checks_loops)
    : configuration_(configuration),
      set_(list_programs(configuration, folder)),
      compiler_(configuration, checks_loops) {
    const Stopwatch stopwatch(seconds_);
    for (const Program* program : directive_order(set_))
        directives_.add(compiler_.directives(*program));
}

PackPrograms::~PackPrograms() = default;

const LinkedProgram& PackPrograms::link(DriverCompiler& compiler, const Program& program,
                                        const Patch& patch, std::string_view name) {
    for (const LinkedProgram& known : linked_) {
        if (known.source == &program && known.patch == patch && known.name == name) return known;
    }
    const Stopwatch stopwatch(seconds_);
    const StageDirectives own = compiler.directives(program);
    return linked_.emplace_back(LinkedProgram{&program, patch, compiler.link(program, patch),
                                              std::string(name), render_targets(program, own),
                                              Directives(own), &compiler != &compiler_});
}

const LinkedProgram& PackPrograms::for_pass(const Program& program) {
    return link(compiler_, program, program.patches.front(), program.name);
}

const LinkedProgram& PackPrograms::for_draw(const Draw& draw) {
    if (const Program* own = set_.resolve(draw.program)) {
        return link(compiler_, *own, patch_for(draw, *own, configuration_.properties), own->name);
    }
    if (!stand_in_) stand_in_ = std::make_unique<StandIn>();
    const Program& plain = stand_in_->set.programs.front();
    return link(stand_in_->compiler, plain,
                patch_for(draw, plain, stand_in_->configuration.properties), draw.program);
}

}  // namespace shaderpack
