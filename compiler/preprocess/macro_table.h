#pragma once

#include <memory>
#include <span>
#include <vector>

#include "compiler/preprocess/token.h"

namespace shaderpack {

/// An option that is not at its default.
struct Setting {
    Symbol option;
    Symbol value;                        ///< "true" or "false" for a switch.
    std::shared_ptr<const Macro> macro;  ///< The option defined as that value.
};

/// The macros that the loader defines before the first line.
class Predefined {
public:
    void define(Macro macro);
    const Macro* find(Symbol name) const { return table_.get(name); }
    const std::vector<Symbol>& names() const { return table_.keys(); }

private:
    std::vector<std::shared_ptr<const Macro>> macros_;
    SymbolMap<const Macro*> table_;
};

/// The macros in force at one point of one run, and a record of the options that were read.
class MacroTable {
public:
    /// Both arguments must outlive the run.
    void reset(const std::shared_ptr<const Predefined>& predefined,
               std::span<const Setting> settings);

    /// Null if `name` is not a macro.
    const Macro* find(Symbol name) {
        const Macro* macro = definitions_.get(name);
        return macro == nullptr || macro->option == Macro::Option::None ? macro : resolve(*macro);
    }

    void define(const Macro& macro);
    void undefine(Symbol name) { set(name, nullptr); }

    /// Null if the option is at its default.
    const Setting* read_option(Symbol option);

    /// Every option read so far, in order and with repeats.
    std::span<const Symbol> options_read() const { return options_read_; }

private:
    const Macro* resolve(const Macro& macro);
    void set(Symbol name, const Macro* macro);

    std::shared_ptr<const Predefined> predefined_;
    SymbolMap<const Macro*> definitions_;
    std::vector<Symbol> changed_;
    SymbolMap<const Setting*> settings_;
    std::vector<Symbol> options_read_;
};

}  // namespace shaderpack
