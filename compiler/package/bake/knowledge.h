#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "compiler/pack/pack.h"
#include "compiler/preprocess/expander.h"

namespace shaderpack {

enum class Truth : std::uint8_t { False, True, Unknown };

/// Which macros are the pack's own. Any other may be defined by some game, driver or mod.
class MacroOwners {
public:
    explicit MacroOwners(const Pack& pack) : pack_(pack) {}

    /// Takes in the macros that a file defines.
    void add(const LexedFile& file);
    void add(Symbol name) { defined_[name] = true; }

    bool is_defined_by_pack(Symbol name) const { return defined_.get(name); }
    bool may_come_from_outside(Symbol name) const;
    /// Its body may bind more loosely than the `&&` beside it.
    bool is_loose(Symbol name) const { return loose_.get(name); }

private:
    const Pack& pack_;
    SymbolMap<bool> defined_;
    SymbolMap<bool> loose_;
};

/// What is certain about each macro at one point of a file, whatever the player's installation.
class Knowledge {
public:
    struct Fact {
        Truth is_defined = Truth::False;
        const Macro* macro = nullptr;  ///< Null unless it is certain to be this one.

        bool operator==(const Fact&) const = default;
    };
    using Facts = std::map<Symbol, Fact>;

    /// The arguments must outlive it.
    Knowledge(const MacroOwners& owners, const Settings& settings, const SourceFile& file);

    /// Runs a `#define` with its option frozen. Returns what is defined; null for a switch that is
    /// off.
    const Macro* define(const Macro& macro);
    void set(Symbol name, Fact fact);
    /// The tokens that stand for a `const` option's value.
    std::span<const Token> option_value(Symbol option, std::span<const Token> written);

    Truth evaluate(const Step& condition, std::span<const Token> tokens);
    /// Learns what it can from the outcome of a condition that was unknown.
    void assume(const Step& condition, std::span<const Token> tokens, bool outcome);

    /// A point to come back to.
    std::size_t mark() const { return journal_.size(); }
    /// Forgets what was learnt since a mark, and returns it.
    Facts rewind(std::size_t mark);
    /// Keeps what holds after every one of some alternatives.
    void merge(std::span<const Facts> alternatives);

    /// Counts text towards the limit on the size of a stage.
    void spend(std::size_t bytes) { expander_.spend(bytes); }

private:
    Fact fact(Symbol name) const;
    void apply(Symbol name, Fact fact);
    bool has_unknown_value(Symbol token) const;
    std::vector<Token> without_uncertain_tests(std::span<const Token> tokens) const;
    bool hides_uncertain_test() const;
    Truth evaluate_parts(const Step& condition, std::span<const Token> tokens);

    const MacroOwners& owners_;
    const SourceFile& file_;
    SymbolMap<std::optional<Fact>> facts_;
    std::vector<std::pair<Symbol, Fact>> journal_;
    MacroTable certain_;
    Preprocessed scratch_;
    Expander expander_;
};

}  // namespace shaderpack
