#include "renderer/profile/run_counter.h"

#include <cstring>

#include <epoxy/gl.h>

#include "compiler/source/failure.h"
#include "compiler/source/parallel.h"
#include "compiler/source/text.h"
#include "renderer/debug/trials.h"
#include "renderer/gl/saved_storage.h"

namespace shaderpack {
namespace {

int cell_side(ivec2 area) {
    constexpr int most_cells_across = 480;
    return (std::max(area.x, area.y) - 1) / most_cells_across + 1;
}

/// As in run_report.glsl.
struct CountsHeader {
    std::uint32_t counters;
    std::uint32_t tiles = 1024;
    glm::uvec2 area;
    glm::uvec2 cells;
    std::uint32_t cell_side;
    std::array<std::uint32_t, 5> invocations{};
};

/// What one run of each region costs one pixel; negative for a dead region.
std::vector<double> picoseconds_by_region(const PassModel& model) {
    const dataflow::Graph& graph = model.graph;
    const PassLoad one{0, 0, 1};
    std::vector<double> runs = model.predicted.runs;
    for (double& each : runs) each = std::max(each, 1e-3);
    std::vector<double> picoseconds;
    for (const dataflow::Region& region : graph.regions) {
        picoseconds.push_back(
            !model.live[region.enter] && region.parent != no_index ? -1
            : region.parent == no_index
                ? 1e9 * (model.overhead(one).milliseconds() - model.overhead({}).milliseconds())
                : 0);
    }
    for (dataflow::Id id = 1; id < graph.operations.size(); ++id) {
        const std::uint32_t region = graph[id].region;
        if (model.live[id])
            picoseconds[region] += 1e9 * model.work_of(id, one, runs).milliseconds() / runs[region];
    }
    return picoseconds;
}

}  // namespace

ivec2 heat_cells(ivec2 area) {
    // A part of a cell at the edge would look cooler than it is.
    return glm::max(area / cell_side(area), 1);
}

Work CountedProgram::work() const {
    return model ? model->overhead(load) + model->work_of_code(load, runs) : Work();
}

RunCounter::RunCounter(PackPrograms& programs, ivec2 screen)
    : programs_(programs),
      frame_(programs.plan(), programs.configuration().settings, {screen.x, screen.y}) {
    std::vector<const LinkedProgram*> known;
    for (const LinkedProgram& program : programs.in_use()) known.push_back(&program);
    prepare(known);
}

void RunCounter::prepare(std::span<const LinkedProgram* const> programs) {
    for (const LinkedProgram* program : programs) {
        entries_[program].program = program;
        entries_[program].lowered = programs_.lowered(*program);
    }
    parallel_for(programs.size(), 0,
                 [&](std::size_t index, unsigned) { instrument(entries_.at(programs[index])); });
    if (programs_.compiler().links_ahead == LinkAhead::Nothing) return;
    std::vector<const InstrumentedProgram*> twins;
    for (const LinkedProgram* program : programs) {
        if (const Entry& entry = entries_.at(program); entry.failure.empty())
            twins.push_back(&entry.counting.program);
    }
    programs_.compiler().link_twins(twins);
}

void RunCounter::instrument(Entry& entry) const {
    try {
        entry.model = std::make_unique<PassModel>(entry.lowered, frame_, entry.program->pass);
        entry.counting = add_run_counts(entry.lowered, entry.model->graph,
                                        picoseconds_by_region(*entry.model), entry.store);
    } catch (const Failure& limit) {
        entry.failure = limit.what();
    }
}

void RunCounter::begin_frame() {
    in_frame_.clear();
}

void RunCounter::before(const PassRun& run) {
    if (const LinkedProgram* program = &run.program; !entries_.contains(program))
        prepare({&program, 1});
    Entry& entry = entries_.at(&run.program);
    if (!entry.twin) {
        entry.twin =
            entry.failure.empty() ? programs_.compiler().link_twin(entry.counting.program) : Twin();
        if (!entry.twin->refusal.empty())
            entry.failure = "the driver refuses it with counters added: " + entry.twin->refusal;
    }
    if (!contains(in_frame_, &entry)) {
        in_frame_.push_back(&entry);
        entry.load = {};
        entry.heat = {};
        entry.sums.assign(entry.counting.counters, 0);
        entry.tile_sums = entry.sums;
    }
    entry.drawn = {1, 0, 0};
    if (entry.twin->writes_storage) count(run, entry);
    if (query_.id() == 0) query_ = GlHandle(GlKind::Query, GL_SAMPLES_PASSED);
    glBeginQuery(GL_SAMPLES_PASSED, query_.id());
}

void RunCounter::after(const PassRun& run) {
    glEndQuery(GL_SAMPLES_PASSED);
    Entry& entry = entries_.at(&run.program);
    if (!entry.twin->writes_storage) count(run, entry);
    // The twin does not see what the pass drew and then drew over.
    GLuint passed = 0;
    if (run.program.pass.program->draws_geometry)
        glGetQueryObjectuiv(query_.id(), GL_QUERY_RESULT, &passed);
    entry.drawn.fragments = std::max<double>(entry.drawn.fragments, passed);
    entry.load += entry.drawn;
}

void RunCounter::count(const PassRun& run, Entry& entry) {
    if (!entry.twin->gl) return;
    const Program& program = *run.program.pass.program;
    const ivec2 screen(frame_.screen.width, frame_.screen.height);
    const ivec2 area = program.is_compute() || run.targets.empty() ? screen : area_of(run);

    CountsHeader header{.counters = entry.counting.counters,
                        .area = area,
                        .cells = heat_cells(area),
                        .cell_side = static_cast<std::uint32_t>(cell_side(area))};
    const std::size_t first_cell = std::size_t{header.tiles + 1} * header.counters;
    constexpr std::size_t header_words = sizeof(header) / sizeof(std::uint32_t);
    std::vector<std::uint32_t> words(header_words + first_cell + header.cells.x * header.cells.y);
    std::memcpy(words.data(), &header, sizeof(header));
    const GlHandle buffer = make_buffer_of(words);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, first_own_binding, buffer.id());
    run.rehearse(*entry.twin);
    read_buffer(buffer, 0, std::as_writable_bytes(std::span(words)));

    const std::span<const std::uint32_t> counts = std::span(words).subspan(header_words);
    const auto invocations = std::span(words).first(header_words).last(header.invocations.size());
    entry.drawn.vertices = program.is_compute() ? 0 : invocations[0];
    entry.drawn.fragments = invocations[entry.lowered.size() - 1];
    for (std::size_t at = 0; at < first_cell; ++at)
        (at < header.counters ? entry.sums : entry.tile_sums)[at % header.counters] += counts[at];
    if (entry.heat.pixels.empty()) entry.heat = PixelGrid<double>(header.cells.x, header.cells.y);
    for (int y = 0; y < entry.heat.height; ++y) {
        for (int x = 0; x < entry.heat.width; ++x)
            entry.heat.at(x, entry.heat.height - 1 - y) +=
                counts[first_cell + y * entry.heat.width + x];
    }
}

void RunCounter::reach(std::string_view point) {
    if (!point.empty()) return;
    for (const CountedProgram* counted : in_frame_) find_runs(entries_.at(counted->program));
}

void RunCounter::find_runs(Entry& entry) {
    if (!entry.model) return;
    const dataflow::Graph& graph = entry.model->graph;
    entry.runs = entry.own_runs = entry.model->predicted.runs;
    if (!entry.twin->gl) {
        if (entry.model->predicted_load.draws > 0) entry.load = entry.model->predicted_load;
        return;
    }
    std::uint32_t start = 0;
    for (std::size_t index = 0; index < graph.regions.size(); ++index) {
        const std::uint32_t parent = graph.regions[index].parent;
        const std::uint32_t counter = entry.counting.counter_of[index];
        if (parent == no_index) start = counter;
        // What covers a few pixels can miss every tile that is counted.
        if (entry.sums[start] == 0) continue;
        const std::vector<double>& in_step =
            entry.tile_sums[start] > 0 ? entry.tile_sums : entry.sums;
        entry.runs[index] =
            counter == no_index ? entry.runs[parent] : in_step[counter] / in_step[start];
        entry.own_runs[index] =
            counter == no_index ? entry.own_runs[parent] : entry.sums[counter] / entry.sums[start];
    }
}

}  // namespace shaderpack
