#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "compiler/frontend.h"
#include "compiler/pack/uniform_value.h"

namespace shaderpack {

/// The options of a pack whose values are all plain numbers, which are those that can be live.
std::vector<Symbol> number_options(const Options& options);

/// Turns chosen options into uniforms, so that a program's text is the same for all their values,
/// and knows which changes of value then need nothing more than another value in a uniform.
///
/// An option stays as it is written in a stage where a compiler needs its value.
class LiveNumbers {
public:
    /// The configuration must outlive it.
    LiveNumbers(const Configuration& configuration, std::span<const Symbol> options);

    /// Takes each program of the pack, parsed with its conditions recorded. Threads may call this
    /// and the next at once, each with a store of its own.
    void add(const Program& program, const ParsedProgram& parsed, SyntaxStore& store);

    /// The program with uniforms for options; null if it has none.
    const ParsedProgram* rewritten(const Program& program) const;
    /// For a program that a driver takes only as it was written.
    void give_up(const Program& program);

    /// Gives the uniforms the values of `settings`, if that has the whole effect of loading them.
    /// Otherwise it changes nothing. The caller then puts them in the configuration.
    bool adjust(const Settings& settings);

    /// Calls `visit(name, value)` for each uniform.
    template <typename Visit>
    void for_each_uniform(Visit visit) const {
        for (const auto& [name, number] : numbers_) visit(number.uniform.text(), number.value);
    }

private:
    struct Number {
        const Option* option;
        Symbol uniform;
        UniformValue value;
        /// Its value has gone somewhere other than the uniform and conditions.
        std::atomic<bool> needs_load = false;
    };

    /// The option whose value a token is, or null.
    Number* number_at(const Preprocessed& source, std::uint32_t token);
    void needs_load(std::span<const Symbol> options);
    void note_loaders_uses(const Preprocessed& source);
    /// Returns whether it changed anything.
    bool rewrite(StageTree& tree, SyntaxStore& store);
    bool keeps_outcome(const Condition& condition, const Settings& settings) const;
    bool keeps_outcomes(Symbol option, const Settings& settings) const;

    const Configuration& configuration_;
    std::map<Symbol, Number> numbers_;
    mutable std::mutex mutex_;  ///< For the next two.
    std::vector<std::shared_ptr<const Preprocessed>> sources_;
    std::map<const Program*, ParsedProgram> rewritten_;
};

}  // namespace shaderpack
