#include "compiler/preprocess/macro_table.h"

namespace shaderpack {

void Predefined::define(Macro macro) {
    macros_.push_back(std::make_shared<const Macro>(std::move(macro)));
    table_[macros_.back()->name] = macros_.back().get();
}

void MacroTable::reset(const std::shared_ptr<const Predefined>& predefined,
                       std::span<const Setting> settings) {
    if (predefined != predefined_) {
        predefined_ = predefined;
        definitions_.clear();
        changed_ = predefined->names();
    }
    for (const Symbol name : changed_) definitions_[name] = predefined->find(name);
    changed_.clear();
    options_read_.clear();
    settings_.clear();
    for (const Setting& setting : settings) settings_[setting.option] = &setting;
}

void MacroTable::define(const Macro& macro) {
    const bool is_switch =
        macro.option == Macro::Option::SwitchOn || macro.option == Macro::Option::SwitchOff;
    if (is_switch) {
        // A switch that is off is a comment, which leaves an earlier definition in force.
        const Macro* earlier = definitions_.get(macro.name);
        if (earlier != nullptr && earlier->option != macro.option && resolve(macro) == nullptr)
            return;
    }
    set(macro.name, &macro);
}

const Setting* MacroTable::read_option(Symbol option) {
    options_read_.push_back(option);
    return settings_.get(option);
}

const Macro* MacroTable::resolve(const Macro& macro) {
    const Setting* setting = read_option(macro.name);
    if (macro.option == Macro::Option::Value) {
        return setting != nullptr ? setting->macro.get() : &macro;
    }
    const Symbol value = setting != nullptr ? setting->value : Symbol();
    if (value == "true"_k || value == "false"_k) return value == "true"_k ? &macro : nullptr;
    return macro.option == Macro::Option::SwitchOn ? &macro : nullptr;
}

void MacroTable::set(Symbol name, const Macro* macro) {
    definitions_[name] = macro;
    changed_.push_back(name);
}

}  // namespace shaderpack
