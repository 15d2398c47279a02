#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "compiler/preprocess/preprocessor.h"
#include "compiler/syntax/stage_tree.h"
#include "editors/lsp/revision.h"

namespace shaderpack::lsp {

struct StageUse {
    const GraphFile* file;
    const Program* program;
    const std::string* folder;
};

/// The stages of the chosen profile, parsed when they are asked for. Unlike the checker's, these
/// trees keep what parses of a half-typed stage. The revision must outlive it.
class StageIndex {
public:
    /// `preferred` is the path of the stage to try first.
    StageIndex(const Revision& revision, std::string_view preferred);

    /// Each file once, the small ones first.
    const std::vector<StageUse>& stages() const { return stages_; }

    const StageTree& tree_of(const StageUse& stage);
    /// One file with every branch and no macro or include, for code that the profile leaves out.
    const StageTree& as_written(const GraphFile& file);

    /// The file and all that include it, directly or not, under any settings.
    const std::set<const GraphFile*>& includers(const GraphFile& file);
    /// Whether some stage includes both.
    bool meet(const GraphFile& a, const GraphFile& b);

    /// The first stage that compiles a line: it is active there, and not in a function that Iris
    /// drops as unused. Failing that, the first where it is active, or else that includes the file.
    const StageUse* stage_for(const GraphFile& file, Location line_start, Location line_end);

    SyntaxStore& store() { return store_; }

private:
    const Preprocessed& source_of(const StageUse& stage);
    StageTree parse(std::shared_ptr<const Preprocessed> source);

    const Revision& revision_;
    std::vector<StageUse> stages_;
    Preprocessor preprocessor_;
    SyntaxStore store_;
    std::map<const GraphFile*, std::shared_ptr<const Preprocessed>> sources_;
    std::map<const GraphFile*, StageTree> trees_;
    std::map<const GraphFile*, StageTree> written_;
    std::multimap<const GraphFile*, const GraphFile*> included_by_;
    std::map<const GraphFile*, std::set<const GraphFile*>> includers_;
};

/// The position in `items` of the declaration that holds one of the stage's tokens.
std::size_t item_holding(const StageTree& tree, std::size_t token);

inline const Token& token_of(const StageTree& tree, const Item& item, const Name& name) {
    return tree.source->tokens[item.first_token + name.token];
}

/// Whether a name is the declaration of one of its item's globals.
bool declares_global(const Declaration& declaration, const Name& name);

}  // namespace shaderpack::lsp
