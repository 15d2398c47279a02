#pragma once

#include <map>
#include <vector>

#include "compiler/pack/pack.h"
#include "validator/sweep/footprint.h"

namespace shaderpack {

/// What a pack's directives define and mention, whatever the settings.
class MacroIndex {
public:
    explicit MacroIndex(const Pack& pack);

    /// Adds the macros that `option` redefines between two runs of one file, and all that the
    /// branches and conditions which it affects could read.
    void add_change(Symbol option, const Preprocessed& before, const Preprocessed& after,
                    NameFootprint& footprint) const;

private:
    struct BranchNames {
        std::vector<Symbol> condition;
        /// What stands directly in the branch, includes followed but inner branches left out.
        NameFootprint contents;
        bool is_open_ended = false;  ///< It ends in another file.
    };

    void index_file(const LexedFile& file);
    void add_contents(const LexedFile& file, std::size_t first, std::size_t end,
                      NameFootprint& contents) const;
    void add_macros(std::span<const Token> tokens, std::vector<Symbol>& names) const;

    SymbolMap<bool> is_macro_;

    SymbolMap<std::vector<Symbol>> users_;  ///< The macros whose bodies mention each name.
    std::map<const Step*, BranchNames> branches_;
};

}  // namespace shaderpack
