#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "editors/lsp/analysis.h"
#include "editors/lsp/mentions.h"
#include "editors/lsp/name_groups.h"

namespace shaderpack::lsp {

/// Why a request cannot be met, in words for the author.
class Refusal : public std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Everything in a pack that is the same thing as the word under a cursor.
struct Namesakes {
    /// `only_here` leaves out the other files, which is quicker.
    Namesakes(Analysis& analysis, const Cursor& cursor, bool only_here = false);

    /// Throws `Refusal` unless the name is the pack's own to change.
    void require_own() const;
    /// Throws `Refusal` if the pack would mean something else with this name.
    void require_free(const std::string& new_name) const;

    std::vector<Span> spans;
    std::string preset_file;  ///< The file that is named for it, if it is such a profile.

private:
    void add_mentions(const std::string& only_path);
    void add_value_lists();

    Analysis& analysis_;
    std::string name_;
    Subject subject_ = Subject::Name;
    NameGroup group_;
    const Option* option_ = nullptr;
    bool is_custom_uniform_ = false;
};

}  // namespace shaderpack::lsp
