#include "renderer/play/blame.h"

#include <epoxy/gl.h>

#include "compiler/syntax/live_code.h"

namespace shaderpack {
namespace {

/// What one pass, or a run of draws with one program, left in one buffer.
struct Write {
    const LinkedProgram* program;
    std::string buffer;
    std::vector<Greys> frames;
};

class WriteLog : public Observer {
public:
    void begin_frame() override {
        ++frames_;
        next_ = 0;
    }

    void after(const PassRun& run) override {
        if (run.program.pass.program->draws_to_shadows()) return;
        glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
        for (const Texture* output : run.outputs) {
            if (output->size().z > 1) continue;
            // With a still camera every frame has the same passes.
            if (frames_ == 1) writes.push_back({&run.program, output->name()});
            if (next_ < writes.size() && writes[next_].buffer == output->name())
                writes[next_++].frames.push_back(greys_of(output->read(), 1e6F));
        }
    }

    std::vector<Write> writes;

private:
    int frames_ = 0;
    std::size_t next_ = 0;
};

const Write* last_write(const Write* begin, const Write* end, std::string_view buffer) {
    const auto found = std::ranges::find(std::reverse_iterator(end), std::reverse_iterator(begin),
                                         buffer, &Write::buffer);
    return found.base() == begin ? nullptr : &*found;
}

}  // namespace

const Program* trace_symptom(Take& take, int frames, const Symptom& symptom, bool needs_all) {
    WriteLog log;
    for (int frame = 0; frame < frames; ++frame) take.draw({&log});
    const FramePlan& plan = take.session().programs().plan();
    const Write* first = log.writes.data();
    const Write* write = last_write(first, first + log.writes.size(), screen_name);
    if (write == nullptr) write = last_write(first, first + log.writes.size(), "colortex0");

    const Program* blamed = nullptr;
    while (write != nullptr) {
        const LinkedProgram& program = *write->program;
        const bool is_geometry = program.pass.program->draws_geometry;
        if (!program.is_stand_in) blamed = program.pass.program;
        std::vector<std::string> inputs;
        if (is_geometry) inputs.push_back(write->buffer);
        for (const Binding& sampler : program.samplers) {
            if (!is_geometry) inputs.push_back(plan.name_of(sampler.texture));
        }
        const Write* own = write;
        while (own != first && own[-1].program == &program && !is_geometry) --own;
        const std::string carried = write->buffer == screen_name ? "colortex0" : write->buffer;
        const Write* source = nullptr;
        bool has_sound_input = false;
        for (const std::string& input : inputs) {
            const Write* earlier = last_write(first, own, input);
            if (earlier == nullptr) continue;
            if (!symptom(earlier->frames)) {
                has_sound_input = true;
            } else if (source == nullptr || input == carried) {
                source = earlier;
            }
        }
        // If it is there from the first draw on, the terrain is the most of it.
        const Program* terrain = plan.programs.resolve("gbuffers_terrain_solid");
        if (is_geometry && source == nullptr && !has_sound_input && terrain != nullptr)
            return terrain;
        if (source != nullptr && source->buffer != carried && needs_all && has_sound_input) break;
        write = source;
    }
    return blamed;
}

ProgramText::ProgramText(const Program& program, const Configuration& configuration,
                         Frontend& frontend)
    : sources_(configuration.pack->sources), parsed_(frontend.parse(configuration, program)) {}

bool ProgramText::names(const std::set<Symbol>& any) const {
    Diagnostic unused;
    return point_at_use(unused, any);
}

bool ProgramText::point_at_use(Diagnostic& diagnostic, const std::set<Symbol>& names) const {
    for (auto stage = parsed_.rbegin(); stage != parsed_.rend(); ++stage) {
        const std::optional<StageTree>& tree = (*stage)->tree;
        if (!tree) continue;
        const LiveCode live(*tree);
        for (std::uint32_t item = 0; item < tree->items.size(); ++item) {
            if (!live.has(item) || tree->items[item]->storage == "uniform"_k) continue;
            const std::vector<Symbol>& tokens = tree->items[item]->tokens;
            const auto use =
                std::ranges::find_if(tokens, [&](Symbol token) { return names.contains(token); });
            if (use == tokens.end()) continue;
            point_at(diagnostic, *tree, {item, static_cast<std::uint32_t>(use - tokens.begin())},
                     sources_);
            return true;
        }
    }
    return false;
}

void ProgramText::point_at_output(Diagnostic& diagnostic) const {
    const std::optional<StageTree>& tree = parsed_.back()->tree;
    if (!tree) return;
    std::vector<Symbol> outputs = {"gl_FragData"_sym, "gl_FragColor"_sym, "imageStore"_sym};
    Site last;
    for (std::uint32_t index = 0; index < tree->items.size(); ++index) {
        const Item& item = tree->items[index];
        if (item->storage == "out"_k)
            outputs.insert(outputs.end(), item->declares.begin(), item->declares.end());
        if (item->function != "main"_k) continue;
        for (std::uint32_t token = 0; token < item->tokens.size(); ++token) {
            if (contains(outputs, item->tokens[token])) last = {index, token};
        }
    }
    point_at(diagnostic, *tree, last, sources_);
}

}  // namespace shaderpack
