#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/pack/programs.h"
#include "compiler/syntax/stage_tree.h"

namespace shaderpack {

/// Replaces one name wherever it has a given role.
struct Substitution {
    enum class Where : std::uint8_t {
        Everywhere,
        References,  ///< Reads and writes, but not its declaration.
        Calls,
        WrappedCalls,  ///< Calls, and puts the result in `vec4(...)`.
        Variables,     ///< Everywhere but as a function's name.
        Element,       ///< `name[element]`, with that literal index.
    };

    Symbol name;
    std::string_view replacement;
    Where where = Where::References;
    int element = 0;
};

/// A global variable of a stage.
struct GlobalVariable {
    std::uint32_t item = no_index;
    Node variables;
    Node declarator;

    explicit operator bool() const { return item != no_index; }
    Symbol type() const { return variables.first().symbol(); }
};

/// What lowering needs to know besides the stage itself.
struct LoweringContext {
    const Program& program;
    const Patch& patch;
    const Configuration& configuration;
    SyntaxStore& store;
    Diagnostics& diagnostics;

    bool has_stage(Stage stage) const;
};

/// The operations that the loader's rewrites are made of. Each works on the tree, and is memoised
/// for each declaration by the store.
class Editor {
public:
    Editor(StageTree& edited, const LoweringContext& lowering)
        : tree(edited), context(lowering), patch(lowering.patch) {}

    const Loader& loader() const { return context.configuration.pack->environment.loader(); }
    bool is(Stage stage) const { return tree.stage == stage; }
    /// Whether any identifier, in any role, has this name.
    bool mentions(Symbol name);
    GlobalVariable find_global(Symbol name) const;

    /// Applies all at once: no replacement is searched again.
    void substitute(std::span<const Substitution> substitutions);
    void substitute(std::initializer_list<Substitution> substitutions) {
        substitute(std::span(substitutions));
    }

    /// These take whole declarations.
    void add_at_top(std::string_view code);
    void add_before_functions(std::string_view code);
    void add_at_end(std::string_view code);
    void add_unless_declared(Symbol name, std::string_view code);
    /// Adds at the top those that the stage names, since the rest can change nothing. Each may need
    /// the ones before it.
    void add_if_named(std::string_view code);

    /// Removes one declarator, and its declaration if that has no other.
    void remove(const GlobalVariable& variable);

    /// From here to `finish_main`, substitutions in `main` wait, so that it is parsed only once
    /// more. One that a later step could notice is made before that step. Only code that reads
    /// `main` straight from the tree sees it without them.
    void hold_main();
    /// These take statements, and take effect at `finish_main`.
    void start_main_with(std::string_view code) { prologue_.insert(0, code); }
    void end_main_with(std::string_view code) { epilogue_ += code; }
    void finish_main();

    /// As `SyntaxStore::rewrite`.
    void rewrite(Item& item, Hash key,
                 const std::function<void(const Declaration&, Edits&)>& make_edits);

    /// Reports something that Iris refuses to patch.
    void refuse(Site site, Rule rule, Message message, std::string help = {});

    StageTree& tree;
    const LoweringContext& context;
    const Patch& patch;

private:
    /// A substitution whose replacement is tokens that the store owns.
    struct Replacement {
        Symbol name;
        std::span<const Symbol> tokens;
        Substitution::Where where;
        int element;
    };

    void insert(std::size_t position, std::string_view code);
    /// Whether making the held substitutions could add or remove this name.
    bool is_held(Symbol name) const;
    void replace(Item& item, std::span<const Replacement> replacements,
                 std::string_view prologue = {}, std::string_view epilogue = {});
    void add_edits(std::span<const Replacement> replacements, const Declaration& declaration,
                   Edits& edits) const;
    void release_main(std::string_view prologue = {}, std::string_view epilogue = {});

    bool holds_main_ = false;
    std::vector<Replacement> held_;
    std::string prologue_;
    std::string epilogue_;
};

/// Tokens as one line of text, to build declarations from.
std::string spell(std::span<const Symbol> tokens);

}  // namespace shaderpack
