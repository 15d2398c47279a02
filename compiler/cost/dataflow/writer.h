#pragma once

#include <optional>

#include <tsl/robin_map.h>

#include "compiler/cost/dataflow/graph.h"

namespace shaderpack::dataflow {

/// Adds operations to a graph, and saves what any driver would.
class Writer {
public:
    Id constant(double number);
    std::optional<double> constant_at(Id id) const;
    bool is(Id id, double number) const { return constant_at(id) == number; }

    /// It may give an earlier operation, or a simpler one.
    Id add(Op op, Id a = undefined, Id b = undefined, Id c = undefined, double number = 0,
           Symbol name = {});
    /// One operation that depends on all of them.
    Id join(std::span<const Id> ids);
    Id add_effect(Op op, Id value) { return graph.effects.emplace_back(add(op, value)); }

    /// What is added from now on is in a new region, until it is closed.
    std::uint32_t open_region(std::uint32_t statement);
    /// Gives the last one the chance that it runs.
    void enter_region(Id chance);
    std::size_t open_regions() const { return open_.size(); }
    void close_regions(std::size_t left_open);

    /// The loop's first region comes next.
    std::uint32_t open_loop();
    void close_loop() { loops_.pop_back(); }

    /// Fills in each `variance`.
    Graph finish() &&;

    Graph graph;
    /// Where what is added comes from.
    Site site;
    std::uint32_t call = 0;

private:
    std::optional<Id> simplify(Op op, Id a, Id b, Id c);
    void place(Operation& operation) const;

    tsl::robin_map<Hash, Id> known_;
    std::vector<std::uint32_t> open_;
    std::vector<bool> is_open_;  ///< By region.
    std::vector<std::uint32_t> loops_;
};

}  // namespace shaderpack::dataflow
