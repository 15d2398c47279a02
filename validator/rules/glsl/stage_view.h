#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <tsl/robin_map.h>

#include "compiler/backend/glslang.h"
#include "compiler/lower/editor.h"
#include "compiler/syntax/value_type.h"
#include "compiler/syntax/written_code.h"
#include "validator/rules/glsl/function_notes.h"
#include "validator/rules/rules.h"

namespace shaderpack {

/// How the code that can run treats one global.
struct GlobalUse {
    std::uint32_t item = no_index;  ///< Its first declaration.
    bool is_used = false;
    bool is_written = false;
    bool is_written_outside_main = false;
};

/// What `ProgramRules` keeps from one program to the next.
struct RuleMemory {
    tsl::robin_map<Hash, std::unique_ptr<FunctionNotes>> functions;  ///< By shape.
    tsl::robin_map<Hash, Reflection> reflections;                    ///< By the excerpt's text.
    tsl::robin_map<Hash, bool> verdicts;                             ///< Whether a text compiles.
    std::array<SymbolMap<GlobalUse>, stage_table.size()> globals;
};

struct Code;

/// One lowered stage with what every rule asks of it. It is valid until the next of its kind is
/// made.
class StageView : public GlobalScope {
public:
    struct Function {
        std::uint32_t item;
        const Declaration* syntax;
        const FunctionNotes* notes;
        bool can_run;
    };

    StageView(const ProgramContext& context, std::size_t index, RuleMemory& memory,
              Diagnostics& diagnostics);

    const GlobalUse& use_of(Symbol global) const { return globals_.get(global); }
    bool uses_any_of(const Item& item) const {
        return std::ranges::any_of(item->declares,
                                   [&](Symbol name) { return use_of(name).is_used; });
    }
    /// False for a global that is not used, or is not a plain variable.
    GlobalVariable variable(Symbol global) const;
    /// The item of the interface block with this storage qualifier and name, or `no_index`.
    std::uint32_t find_block(Symbol storage, Symbol name) const;

    const Declaration* declarer_of(Symbol name) const override {
        return use_of(name).item != no_index ? tree.items[use_of(name).item].syntax : nullptr;
    }
    std::vector<const Declaration*> overloads_of(Symbol function) const override;
    /// In code that can run, and with as many arguments as it has parameters.
    std::vector<Code> calls_of(const Declaration& callee) const;
    /// The globals that a name stands for: itself, or for a parameter what is passed to it.
    std::vector<Code> sources_of(Code name) const;
    /// Whether a call may assign to the argument that starts with this variable.
    bool writes_argument(Node call, Node variable) const;
    /// What the calls of a function pass to one of its parameters, each with its caller.
    std::vector<std::pair<const Function*, Node>> arguments_for(const Declaration& callee,
                                                                Node parameter) const;

    /// The token that the author wrote; null if the loader added it.
    const Token* written_token(Site site) const;
    /// As the author spelt it, where the loader has renamed it.
    std::string spelling(Site site) const;
    /// Where the author declares a global, or else first uses it.
    Site site_of(const GlobalVariable& global) const;

    /// Points a diagnostic at a site and adds it.
    Diagnostic& report(Site site, Diagnostic diagnostic) const;
    void relate(Diagnostic& diagnostic, Site site, std::string message) const;

    /// For a construct that some driver refuses: an error on a target that does, a warning on one
    /// that stands for every driver, and otherwise nothing.
    void report_construct(Construct construct, Site site, Diagnostic diagnostic) const;
    /// The same, where these edits say the same thing in a way that every driver takes.
    void report_construct(Construct construct, Site site, Diagnostic diagnostic, std::string title,
                          std::vector<Edit> edits) const;
    WrittenCode code_of(std::uint32_t item) const { return {tree, item, pack.sources}; }

    const PackOutline& pack;
    const Program& program;
    const Target& target;
    const StageTree& tree;
    const StageTree& written;
    /// What the driver is given, which the tree's own may stand in for.
    const int version;
    std::vector<Function> functions;  ///< In order, as are the lists below.
    std::vector<GlobalVariable> inputs;
    std::vector<GlobalVariable> outputs;
    std::vector<GlobalVariable> uniforms;
    std::vector<GlobalVariable> others;  ///< Neither of those, nor constant.
    std::vector<std::uint32_t> blocks;

private:
    void find_uses();
    void list(std::uint32_t index, RuleMemory& memory);

    SymbolMap<GlobalUse>& globals_;
    Diagnostics& diagnostics_;
};

/// A node of one of a stage's functions.
struct Code {
    const StageView::Function* function;
    Node node;

    Site site() const { return {function->item, node.token()}; }
    /// For a Name node.
    const Name& name() const {
        return function->syntax->names_in({node.token(), node.token() + 1}).front();
    }
    /// The Parameter that it names, if it is such a name.
    Node parameter() const;
    /// What a call of its function gives to that parameter.
    Node passed_by(Code call) const;
};

inline Site declaration_of(const GlobalVariable& variable) {
    return {variable.item, variable.declarator.token()};
}

/// In lower case, for the declaration of an image or of a parameter; empty if it has none.
std::string image_format(Node variables);

/// The length of an array whose size is a plain number, and otherwise 1.
int known_length(const GlobalVariable& variable);

}  // namespace shaderpack
