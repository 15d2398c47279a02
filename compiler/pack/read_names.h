#pragma once

#include <string_view>

#include "compiler/preprocess/symbol.h"

namespace shaderpack {

class Pack;

/// The names that a pack can read under some settings, found from its text with every branch taken.
/// Declaring a uniform, storing to an image and an empty `#ifdef` are not reading; nor is a use in
/// a function, macro or constant that nothing reads in turn. Where in doubt, a name counts as read.
class ReadNames {
public:
    explicit ReadNames(const Pack& pack);

    bool in_code(Symbol name) const;
    /// Outside the menus and profiles. It searches the files' text, so ask about few names.
    bool in_properties(std::string_view name) const;

private:
    const Pack& pack_;
    SymbolMap<bool> read_;
    bool pastes_ = false;  ///< Some macro joins words into names.
};

}  // namespace shaderpack
