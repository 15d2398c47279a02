#include "compiler/cost/dataflow/prediction.h"

#include <cmath>

namespace shaderpack::dataflow {
namespace {

constexpr int most_spots = 89;
/// Operations for one spot, after which its loops end. Half of it ends the taking of spots.
constexpr std::size_t most_steps = 10'000'000;
/// A loop ends when fewer invocations than this are left in it.
constexpr double least_left = 0.03;

constexpr double chance_of_equal = 0.15;
/// That a comparison of guesses comes out as they say.
constexpr double trust_in_guesses = 0.75;

/// The dearer side of a branch has its guessed chance raised to this power. An author writes it to
/// be used, and a GPU runs it for a whole group of pixels if one needs it.
double pull_of_dear_side(const Surroundings& surroundings) {
    return surroundings.mixes_surfaces() ? 0.2 : 0.45;
}

struct Sample {
    double value = NAN;
    bool is_sure = false;

    bool is(double number) const { return is_sure && value == number; }
};

Sample known(double value) {
    return {value, !std::isnan(value)};
}

/// For an operation that can be worked out.
Sample sample_of(const Operation& operation, Sample a, Sample b, Sample c, double pull) {
    const bool are_sure = a.is_sure && b.is_sure && c.is_sure;
    const double value = work_out(operation.op, a.value, b.value, c.value);
    if (are_sure && !std::isnan(value)) return {value, true};
    switch (operation.op) {
        case Op::Multiply:
        case Op::And: return a.is(0) || b.is(0) ? known(0) : Sample{value};
        case Op::Less:
            return {std::isnan(value) ? 0.5 : value == 1 ? trust_in_guesses : 1 - trust_in_guesses};
        case Op::Equal: return {chance_of_equal};
        case Op::Share: return a.is(0) ? a : b.is(0) ? known(1) : Sample{value};
        case Op::Select:
            if (a.is(0) || a.is(1)) return a.is(1) ? b : c;
            return b.is_sure && c.is(b.value) ? b : Sample{value};
        case Op::Branch: {
            const double chance = std::isnan(value) ? 0.5 : std::clamp(value, 0.0, 1.0);
            if (operation.number == 0) return {chance};
            return {operation.number > 0 ? std::pow(chance, pull) : 1 - std::pow(1 - chance, pull)};
        }
        case Op::Leave: return {1.0 / turns_to_an_exit};
        case Op::Test:
            if (value == 1 - trust_in_guesses) return {0};
            return {value >= trust_in_guesses ? 1 - 1.0 / turns_to_an_exit : operation.number};
        default: return {value};
    }
}

/// Runs the operations that some others need, for one invocation at a time.
class Simulation {
public:
    Simulation(const Graph& graph, std::vector<Id> wanted, const Surroundings& surroundings)
        : graph_(graph), surroundings_(surroundings), samples_(graph.operations.size()) {
        frequencies.runs.resize(graph.regions.size());
        frequencies.guessed_runs.resize(graph.regions.size());
        list_steps(std::move(wanted));
    }

    void run(const Spot& at) {
        at_ = at;
        last_step_ = steps_taken + most_steps;
        run_steps(0, steps_.size(), true);
    }

    Sample operator[](Id id) const { return samples_[id]; }

    Frequencies frequencies;
    std::size_t steps_taken = 0;

private:
    /// As `find_live`, but it stops at what can never be known, which is most of a program.
    void list_steps(std::vector<Id> wanted) {
        std::vector<bool> is_listed(graph_.operations.size());
        while (!wanted.empty()) {
            const Id id = wanted.back();
            wanted.pop_back();
            const Operation& operation = graph_[id];
            if (is_listed[id] || !can_be_known(operation)) continue;
            is_listed[id] = true;
            wanted.insert(wanted.end(), operation.operands.begin(), operation.operands.end());
            if (operation.op == Op::Carry) wanted.push_back(graph_.loops[operation.loop].first);
            if (operation.op >= Op::Carry) wanted.push_back(graph_.regions[operation.region].enter);
        }
        for (Id id = 0; id < is_listed.size(); ++id) {
            if (graph_[id].op == Op::Constant) {
                samples_[id] = known(graph_[id].number);
            } else if (is_listed[id]) {
                steps_.push_back(id);
            }
        }
    }

    bool can_be_known(const Operation& operation) const {
        if (operation.op == Op::Fetch) return !std::isnan(surroundings_.texel(operation.name, 0));
        return operation.op != Op::Undefined && operation.op != Op::Join &&
               operation.op != Op::Other && operation.op != Op::Load && operation.op != Op::Store;
    }

    Sample operand(const Operation& operation, std::size_t index) const {
        const Id id = operation.operands[index];
        return id == undefined && index > 0 ? known(0) : samples_[id];
    }

    void run_steps(std::size_t first, std::size_t end, bool is_first_turn) {
        steps_taken += end - first;
        for (std::size_t step = first; step < end;) {
            const Id id = steps_[step];
            if (graph_[id].op == Op::Carry) {
                step = run_loop(graph_.loops[graph_[id].loop], step);
            } else {
                samples_[id] = take(id, is_first_turn);
                ++step;
            }
        }
    }

    /// Returns the step after it.
    std::size_t run_loop(const Loop& loop, std::size_t first) {
        const std::size_t end = std::ranges::lower_bound(steps_, loop.end) - steps_.begin();
        std::size_t body = first;
        for (; body < end && graph_[steps_[body]].op == Op::Carry; ++body)
            samples_[steps_[body]] = operand(graph_[steps_[body]], 0);
        const Id enter = graph_.regions[graph_[loop.first].region].enter;
        std::vector<Sample> next(body - first);
        for (bool is_first_turn = true;; is_first_turn = false) {
            run_steps(body, end, is_first_turn);
            for (std::size_t i = 0; i < next.size(); ++i)
                next[i] = operand(graph_[steps_[first + i]], 1);
            if (!(next[0].value >= least_left && samples_[enter].value > 0) ||
                steps_taken > last_step_)
                return end;
            for (std::size_t i = 0; i < next.size(); ++i) samples_[steps_[first + i]] = next[i];
        }
    }

    Sample take(Id id, bool is_first_turn) {
        const Operation& operation = graph_[id];
        const Sample a = operand(operation, 0);
        const Sample b = operand(operation, 1);
        const auto component = static_cast<int>(operation.number);
        switch (operation.op) {
            case Op::Uniform:
            case Op::Input: return known(surroundings_.input(operation.name, component, at_));
            case Op::Extent: return known(surroundings_.extent(operation.name, component));
            case Op::Fetch: {
                const Id rows = operation.operands[2];
                const double row = a.value / (rows == undefined ? 1 : samples_[rows].value);
                return a.is_sure ? known(surroundings_.texel(operation.name, row)) : Sample();
            }
            case Op::Texel:
            case Op::Interpolate: return a;
            case Op::Total:
                if (is_first_turn) return a;
                return {samples_[id].value + a.value, samples_[id].is_sure && a.is_sure};
            case Op::Exit: return {a.value, a.is_sure && b.is_sure};
            case Op::Enter:
                if (!(a.value > 0)) return known(0);
                frequencies.runs[operation.region] += a.value;
                if (!a.is_sure) frequencies.guessed_runs[operation.region] += a.value;
                return a;
            default: return sample_of(operation, a, b, operand(operation, 2), pull_);
        }
    }

    const Graph& graph_;
    const Surroundings& surroundings_;
    double pull_ = pull_of_dear_side(surroundings_);
    std::vector<Sample> samples_;
    std::vector<Id> steps_;
    Spot at_{};
    std::size_t last_step_ = 0;
};

/// A Fibonacci lattice, in an order that is spread evenly however few are taken.
Spot nth_spot(int n) {
    const int index = n * 34 % most_spots;
    Spot spot = {1, 55, 17};
    for (double& along : spot) along = (std::fmod(along * index, most_spots) + 0.5) / most_spots;
    return spot;
}

}  // namespace

Frequencies predict(const Graph& graph, const std::vector<bool>& live,
                    const Surroundings& surroundings) {
    std::vector<Id> wanted;
    for (const Region& region : graph.regions) {
        if (live[region.enter]) wanted.push_back(region.enter);
    }
    Simulation simulation(graph, std::move(wanted), surroundings);
    int spots = 0;
    while (spots < most_spots && simulation.steps_taken < most_steps / 2)
        simulation.run(nth_spot(spots++));
    Frequencies mean = std::move(simulation.frequencies);
    for (std::vector<double>* list : {&mean.runs, &mean.guessed_runs}) {
        for (double& runs : *list) runs /= spots;
    }
    return mean;
}

std::array<double, 4> predict_position(const Graph& graph, const Surroundings& surroundings,
                                       const Spot& at) {
    Simulation simulation(graph, graph.position, surroundings);
    simulation.run(at);
    std::array<double, 4> position{};
    for (std::size_t axis = 0; axis < position.size(); ++axis) {
        const Sample sample =
            axis < graph.position.size() ? simulation[graph.position[axis]] : Sample();
        position[axis] = sample.is_sure ? sample.value : NAN;
    }
    return position;
}

}  // namespace shaderpack::dataflow
