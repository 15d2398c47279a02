#include "compiler/cost/pass_model.h"

#include <bit>
#include <cmath>

#include "compiler/frame/buffers.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

using dataflow::Op;

/// Drivers unroll a loop of constant length up to about this many turns.
constexpr double most_unrolled_turns = 32;
/// The groups of an indirect dispatch, which only a frame can tell.
constexpr int guessed_groups = 1000;

}  // namespace

PassModel::PassModel(std::span<const StageTree> lowered, const TypicalFrame& frame,
                     const PlannedPass& pass)
    : graph(dataflow::trace_program(lowered)), live(find_live(graph)), frame_(frame), pass_(pass) {
    follows_fetch_.resize(live.size());
    // Twice, for what a loop carries back to its start.
    for (std::size_t step = 0; step < 2 * live.size(); ++step) {
        const dataflow::Operation& operation = graph.operations[step % live.size()];
        follows_fetch_[step % live.size()] =
            operation.op == Op::Texel ||
            std::ranges::any_of(operation.operands,
                                [&](dataflow::Id each) -> bool { return follows_fetch_[each]; });
        if ((operation.op != Op::Fetch && operation.op != Op::Extent) ||
            sources_.contains(operation.name))
            continue;
        const TextureId id = texture_named(operation.name);
        sources_[operation.name] = {id, bytes_of(id),
                                    size_of(id)[2] > 1 || contains(pass.mipmapped, id)};
    }
    find_area();
    const Program& program = *pass.program;
    if (program.draws_geometry) {
        predicted_load = frame.geometry_of(pass);
    } else if (program.pass != Pass::Setup) {
        predicted_load = {1, program.is_compute() ? 0.0 : 4.0, span_[0] * span_[1] * span_[2]};
    }
    predicted = predict(graph, live, *this);
}

void PassModel::find_area() {
    const Program& program = *pass_.program;
    if (program.is_compute()) {
        const auto area = size_of({program.pass == Pass::Shadow ? TextureId::Kind::ShadowDepth
                                                                : TextureId::Kind::Screen});
        const std::array<int, 3> groups =
            pass_.indirect ? std::array{guessed_groups, 1, 1}
                           : pass_.work_groups({area[0], area[1]}, graph.local_size);
        for (std::size_t axis = 0; axis < 3; ++axis)
            span_[axis] = std::max<double>(groups[axis], 0) * graph.local_size[axis];
        return;
    }
    const auto size = size_of(pass_.targets.empty() ? TextureId() : pass_.targets[0]);
    // A pack draws at a lower resolution, or into a tile, by moving the corners.
    const auto low = predict_position(graph, *this, {0, 0, 0});
    const auto high = predict_position(graph, *this, {1, 1, 0});
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const auto share = [&](const auto& position, double otherwise) {
            const double place = position[axis] / position[3] / 2 + 0.5;
            return std::isnan(place) || program.draws_geometry ? otherwise
                                                               : std::clamp(place, 0.0, 1.0);
        };
        const double pixels = size[axis] * std::clamp(pass_.viewport.scale, 0.0, 1.0);
        corner_[axis] = size[axis] * (axis == 0 ? pass_.viewport.x : pass_.viewport.y) +
                        pixels * std::min(share(low, 0), share(high, 1));
        span_[axis] = pixels * std::abs(share(high, 1) - share(low, 0));
    }
}

std::array<int, 3> PassModel::size_of(TextureId texture) const {
    return texture.is_the_packs() ? describe_buffer(frame_.plan, texture).size(frame_.screen)
                                  : std::array{frame_.screen.width, frame_.screen.height, 1};
}

double PassModel::bytes_of(TextureId texture) const {
    if (!texture.is_the_packs()) return 4;
    // A GPU pads three channels to four.
    return static_cast<double>(
        std::bit_ceil<std::uint64_t>(describe_buffer(frame_.plan, texture).texel_bytes));
}

double PassModel::input(Symbol name, int component, const dataflow::Spot& at) const {
    const std::string_view text = name.text();
    const int axis = std::min(component, 2);
    const double place = std::floor(corner_[axis] + at[axis] * span_[axis]);
    const double size = graph.local_size[axis];
    if (text == "gl_FragCoord" && component < 2) return place + 0.5;
    if (text == "gl_GlobalInvocationID") return place;
    if (text == "gl_LocalInvocationID") return std::fmod(place, size);
    if (text == "gl_WorkGroupID") return std::floor(place / size);
    if (text == "gl_WorkGroupSize") return size;
    if (text == "gl_NumWorkGroups") return span_[axis] / size;
    if (text == "gl_LocalInvocationIndex") {
        const auto [x, y, z] = graph.local_size;
        return std::floor(at[2] * x * y * z);
    }
    if (!pass_.program->draws_geometry && (text == "Position" || text == "UV0"))
        return component < 2 ? at[axis] : 0;
    const double given = frame_.attribute(pass_, text, component, at[2]);
    return std::isnan(given) ? frame_.uniform(text, component) : given;
}

double PassModel::extent(Symbol texture, int axis) const {
    const TextureId id = sources_.at(texture).id;
    // The size of a picture is in its file.
    return id.is_the_packs() && id.kind != TextureId::Kind::Custom && axis < 3 ? size_of(id)[axis]
                                                                               : NAN;
}

double PassModel::texel(Symbol texture, double row) const {
    return sources_.at(texture).id.kind == TextureId::Kind::Depth ? TypicalFrame::depth_in_row(row)
                                                                  : NAN;
}

Work PassModel::work_of_fetch(dataflow::Id id) const {
    const dataflow::Operation& fetch = graph[id];
    const Source& source = sources_.at(fetch.name);
    const bool is_filtered = fetch.operands[2] == dataflow::undefined;
    return (Work(Effort::Fetch, 1) + Work(Effort::FetchedByte, source.texel_bytes) +
            Work(Effort::ScatteredFetch, follows_fetch_[id] ? 1 : 0) +
            Work(Effort::LayeredFetch, is_filtered && source.has_layers ? 1 : 0)) *
           fetch.number;
}

Work PassModel::work_of_one(dataflow::Id id) const {
    const dataflow::Operation& operation = graph[id];
    const auto operand = [&](std::size_t index) -> auto& {
        return graph[operation.operands[index]];
    };
    const auto is_constant = [&](std::size_t index, double number) {
        return operand(index).op == Op::Constant && operand(index).number == number;
    };
    const auto is_product = [&](std::size_t index) {
        const dataflow::Operation& term = operand(index);
        const dataflow::Operation& plain = term.op == Op::Negate ? graph[term.operands[0]] : term;
        return plain.op == Op::Multiply && plain.variance > dataflow::Variance::Counter;
    };
    switch (operation.op) {
        case Op::Add: return {Effort::Arithmetic, is_product(0) || is_product(1) ? 0.0 : 1.0};
        // Any instruction can clamp its result from 0 to 1.
        case Op::Clamp:
            return {Effort::Arithmetic, is_constant(1, 0) && is_constant(2, 1) ? 0.0 : 2.0};
        case Op::Multiply:
        case Op::Divide:
        case Op::Min:
        case Op::Max:
        case Op::BitAnd:
        case Op::BitOr:
        case Op::BitXor:
        case Op::Less:
        case Op::Equal:
        case Op::Select: return {Effort::Arithmetic, 1};
        case Op::Other: return {Effort::Arithmetic, operation.number};
        case Op::Floor:
        case Op::Trunc:
        case Op::Reciprocal:
        case Op::InverseSqrt:
        case Op::Sqrt:
        case Op::Exp2:
        case Op::Log2:
        case Op::Sin:
        case Op::Cos: return {Effort::Slow, 1};
        case Op::Branch:
        case Op::Leave:
        case Op::Test: return {Effort::Branch, 1};
        case Op::Interpolate: return {Effort::Varying, 1};
        case Op::Load: return {Effort::Access, 1};
        case Op::Store: return {Effort::Store, 1};
        case Op::Fetch: return work_of_fetch(id);
        default: return {};
    }
}

Work PassModel::work_of(dataflow::Id id, const PassLoad& load, std::span<const double> runs) const {
    const dataflow::Operation& operation = graph[id];
    if (!live[id] || operation.variance == dataflow::Variance::Constant) return {};
    if (operation.variance == dataflow::Variance::Counter) {
        if (operation.loop == no_index) return {};
        const dataflow::Loop& loop = graph.loops[operation.loop];
        if (predicted.runs[loop.body] <= (most_unrolled_turns + 0.5) * predicted.runs[loop.outside])
            return {};
    }
    double times = runs[operation.region];
    if (operation.lifted_from != no_index)
        times = std::min(times, runs[graph.loops[operation.lifted_from].outside]);
    return work_of_one(id) * (times * load.lanes(graph.stage_of(operation)));
}

Work PassModel::work_of_code(const PassLoad& load, std::span<const double> runs) const {
    Work work;
    for (dataflow::Id id = 0; id < live.size(); ++id) {
        if (live[id]) work += work_of(id, load, runs);
    }
    return work;
}

Work PassModel::work_of_writing(TextureId target, const PassLoad& load) const {
    return {Effort::WrittenByte, load.fragments * bytes_of(target)};
}

Work PassModel::overhead(const PassLoad& load) const {
    Work work = Work(Effort::Draw, load.draws) + Work(Effort::Vertex, load.vertices) +
                Work(Effort::Fragment, load.fragments);
    for (const TextureId target : pass_.targets) work += work_of_writing(target, load);
    for (const TextureId buffer : pass_.mipmapped) {
        // The smaller levels have a third as many texels, and each is a draw.
        const auto [width, height, layers] = size_of(buffer);
        const PassLoad levels{std::log2(std::max({width, height, 1})), 0, width / 3.0 * height};
        work += work_of_writing(buffer, levels) + Work(Effort::Draw, levels.draws) +
                (Work(Effort::Fragment, 1) + Work(Effort::Fetch, 1) +
                 Work(Effort::FetchedByte, bytes_of(buffer))) *
                    levels.fragments;
    }
    return work;
}

}  // namespace shaderpack
